"""Many reports, merged into one knowledge graph: its making, its exports and its viewer."""
