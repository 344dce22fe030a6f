"""The commands for `world.npcs`."""
