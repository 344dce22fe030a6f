"""Pure text: cleaning what is typed, and showing it as typed spans."""
