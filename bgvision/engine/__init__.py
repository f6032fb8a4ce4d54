"""Evaluation and search. Nothing here imports numba until the neural engine is asked for."""
