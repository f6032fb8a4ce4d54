"""A seeded renderer of backgammon scenes. Lengths are in point widths; x runs right, y down the board, z up."""
