"""What the kernels need from numba beyond its own: machine instructions, and a cache of compiled code."""
