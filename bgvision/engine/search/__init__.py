"""Looking ahead: one ply, several plies, short bear-offs to the end, and rollouts."""
