"""Where the shipped models are."""

from pathlib import Path

SHIPPED_MODELS = Path(__file__).parent / "models"
