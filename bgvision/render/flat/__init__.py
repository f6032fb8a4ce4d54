"""Renders of programs' pictures and printed diagrams, drawn in two dimensions."""
