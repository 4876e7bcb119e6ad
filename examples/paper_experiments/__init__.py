"""The paper's experiments: their runs, tables and plot. `examples/reproduce_paper.py` is their command."""
