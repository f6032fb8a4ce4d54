"""What the page asks of the film decoder. Unlike the rest of the portable core, it needs numpy."""
