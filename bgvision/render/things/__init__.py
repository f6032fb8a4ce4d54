"""What stands on the table: the board, its checkers and dice, and the clutter around them."""
