"""Runs the cues that builders write. `world.cue_language` reads them."""
