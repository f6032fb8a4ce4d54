"""From moments to turns. It is part of the portable core: plain Python and numpy, with no threads or files."""
