"""Commands for items and doors."""
