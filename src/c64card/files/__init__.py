"""Readers of the binary files that hold programs: .prg files and .d64 disks."""
