"""Answers from a graph's store, each with its document and page."""
