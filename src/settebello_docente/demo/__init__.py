"""A made-up class, built from the masters, for `settebello demo`."""
