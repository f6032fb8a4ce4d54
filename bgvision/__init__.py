"""Photograph a backgammon board; get the position, the dice and the best move."""
