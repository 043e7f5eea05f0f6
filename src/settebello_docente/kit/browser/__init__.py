"""The kit as one page: Python, an editor and the public part of each exercise, in a single file."""

from settebello_docente.kit.browser.page import PAGE, browser_page

__all__ = ["PAGE", "browser_page"]
