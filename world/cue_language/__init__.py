"""The language that cues are written in: how it is read, checked and run, with no game."""
