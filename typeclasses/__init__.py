"""Thin Evennia classes over the records. Their paths are stored: a rename needs a migration."""
