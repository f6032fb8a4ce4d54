"""The phone app: its interface, and building and serving it."""
