"""Everything that is stored, as plain Django models."""
