"""Our own method, which is in neither the paper nor the slides."""
