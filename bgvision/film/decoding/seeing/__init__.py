"""What one moment says, by running estimates of the colours, the dice and the view."""
