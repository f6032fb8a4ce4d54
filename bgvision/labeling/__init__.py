"""labelme files: writing pre-labels, reading labels, and scoring the reader against them."""
