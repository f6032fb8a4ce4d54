"""The integer nets: reading their weights, rounding them, and running them."""
