"""A match's losses, luck and performance ratings."""
