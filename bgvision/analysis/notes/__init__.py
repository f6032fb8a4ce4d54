"""The notes file that a user keeps beside photos or a film."""
