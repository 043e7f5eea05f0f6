"""`settebello importa`: an exercise from a solution and the tests that it already has."""
