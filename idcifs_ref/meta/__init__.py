"""Meta clustering, from the slides."""
