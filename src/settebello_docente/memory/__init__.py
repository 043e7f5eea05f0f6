"""What a results folder carries from one grading to the next."""
