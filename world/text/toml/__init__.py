"""Reads TOML with the line and cause of any fault, and writes TOML that survives pasting."""
