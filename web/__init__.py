"""What a browser is served."""
