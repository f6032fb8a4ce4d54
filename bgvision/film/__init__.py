"""From a film, or photos in order, to the likeliest match."""
