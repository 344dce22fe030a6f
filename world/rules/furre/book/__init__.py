"""Holds the rulebook: its tables, and in `entries/` what a Group's catalog can add to."""
