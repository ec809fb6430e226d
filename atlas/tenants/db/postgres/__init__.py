"""What only PostgreSQL needs: its connections, and row-level security."""
