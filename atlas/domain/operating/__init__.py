"""What runs an installation: its roles, bots and operators."""
