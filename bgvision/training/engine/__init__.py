"""Trainers for the engine: TD self-play, teacher-labelled data, and the supervised fit."""
