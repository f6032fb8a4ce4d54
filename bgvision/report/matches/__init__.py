"""Reviews, records and drills for people: text, pages and an Anki deck."""
