"""Match files as bytes. `reading` finds the matches in them, and `writing` makes their text.

Each format gives a `draft`, whose games a `scribe` replays by the rules, so one match has the same turns in all.
"""
