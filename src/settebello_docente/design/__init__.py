"""Remarks on a program's design, found by reading it. Nothing here runs a student's code."""
