"""The metric and its breakdowns."""
