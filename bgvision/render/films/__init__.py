"""Films of matches: what happens, the set where it does, and the shooting."""
