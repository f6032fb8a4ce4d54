"""What the phone app calls under Pyodide, and the archive in which it gets there."""
