"""The vision models in PyTorch, with their samples and losses."""
