"""A second implementation of Handfast, written from spec/ alone, and the vectors it makes."""
