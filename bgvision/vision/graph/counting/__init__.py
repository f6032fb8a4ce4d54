"""From what the nets see to a layout, and how far to trust it."""
