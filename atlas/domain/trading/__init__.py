"""Trades, fills and the trader's own rules."""
