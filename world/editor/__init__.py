"""The browser's editor of Dreams: what it is shown, and the building steps that it takes."""
