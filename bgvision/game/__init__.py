"""The rules of backgammon and the ways of writing a position down."""
