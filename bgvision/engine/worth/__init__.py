"""What chances are worth: the score, the stakes and the cube."""
