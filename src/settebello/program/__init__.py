"""What a student wrote: its outline, its notebooks and modules, and which file is the work."""
