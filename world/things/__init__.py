"""Items and doors: building them, and what players do with them."""
