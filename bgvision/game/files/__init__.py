"""Match files as bytes. `reading` finds the matches in them, and `writing` makes their text."""
