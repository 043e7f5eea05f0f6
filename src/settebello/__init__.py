"""What a student gets: exercises, the judge, the practice loop and the games."""

__version__ = "0.2.0"
