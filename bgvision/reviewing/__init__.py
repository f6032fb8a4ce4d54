"""A match's losses, luck and performance ratings, a player's record, and drills.

Apart from `api` and `host`, this is plain Python that opens no file, so that the app can run it too.
"""
