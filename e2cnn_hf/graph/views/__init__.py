"""The files that show a graph. Each is written whole from the store."""
