"""Commands for a Dream's cues."""
