"""Jellyfish `.mat` text: `lines` splits it up, `reader` and `games` replay it, and `writer` writes it."""
