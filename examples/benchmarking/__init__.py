"""The parts of `examples/benchmark.py`: the yardstick, and a module for each group of rows."""
