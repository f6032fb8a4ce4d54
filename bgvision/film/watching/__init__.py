"""From frames to still moments."""
