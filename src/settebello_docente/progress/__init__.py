"""The page of progress: the paths of a class through regradings and assignments."""
