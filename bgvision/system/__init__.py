"""Files, caches, processes and progress: what the portable core leaves to its host."""
