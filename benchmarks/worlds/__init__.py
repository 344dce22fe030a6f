"""What a server holds before it starts. Written straight to its database, to save time."""
