"""The renderer and the trainers. Nothing that `analyze` loads imports this package."""
