"""Results in the forms that Moodle and CI services take."""
