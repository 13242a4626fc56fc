"""The Python interface: from texts to clusters that a person can read, and comparing methods."""
