"""Dreamhall's own features, each declared as a plugin would be: see docs/developers/plugins.md."""
