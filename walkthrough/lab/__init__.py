"""The Python half of the lab. It runs in the reader's browser, and at build time for fixed runs."""
