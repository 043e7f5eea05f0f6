"""The trusted side of the boundary: how a test reaches objects in another process."""
