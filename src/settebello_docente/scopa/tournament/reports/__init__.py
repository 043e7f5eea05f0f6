"""The results for a terminal, for a program and for a projector."""
