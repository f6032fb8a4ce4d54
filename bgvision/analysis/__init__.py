"""The public API: joins a reading to the engine's advice."""
