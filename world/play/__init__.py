"""What can happen: who may do it, what is written, and who is told."""
