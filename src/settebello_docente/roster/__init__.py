"""The lists that a teacher keeps: the roster, overrides of marks and the Moodle worksheet."""
