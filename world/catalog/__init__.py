"""A Group's own setting: its additions and changes to its rulebook's catalog."""
