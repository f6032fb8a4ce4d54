"""What reviewing needs of a computer: the numba engine, threads and a disk."""
