"""Money: what the model costs, what is sold, and what comes in."""
