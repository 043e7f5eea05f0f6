"""Why a file cannot be read as a student's code."""

from settebello.errors import UserError


class UnusableFile(UserError):
    pass


class TooLarge(UnusableFile):
    pass


class NotCode(UnusableFile):
    pass


class Damaged(UnusableFile):
    pass
