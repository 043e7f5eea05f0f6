"""The Scopa tournament: who plays, the round robin, and the ranking in its three forms."""
