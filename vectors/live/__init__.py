"""The Python implementation as a live peer of any other step host."""
