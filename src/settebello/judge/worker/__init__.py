"""The untrusted side. It runs without site-packages, so it imports only the standard library,
its own modules, limits and protocol; and nothing that it says is believed without checks."""
