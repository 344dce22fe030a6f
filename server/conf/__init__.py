"""What Evennia and Django read at start."""
