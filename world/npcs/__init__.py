"""People who are not players: placing them, voicing them, and giving them orders."""
