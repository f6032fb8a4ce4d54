"""What may be misread and what was guessed, each with the change that would override it."""
