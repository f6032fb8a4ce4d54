"""The likeliest run of turns, one moment at a time."""
