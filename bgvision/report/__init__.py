"""Answers as text, pictures and HTML."""
