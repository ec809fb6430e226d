"""A day's trades, counted and held against the trader's own rules."""
