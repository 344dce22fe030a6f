"""Backups, upgrades, and moving a game between databases."""
