"""The network and its pipeline.

This folder travels with a published model as remote code, so it stays flat and imports only its
siblings, torch, transformers and the Hub client.
"""
