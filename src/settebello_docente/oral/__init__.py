"""Questions for an oral on a student's own code, answered by running it confined."""
