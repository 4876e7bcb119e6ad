"""The network and its pipeline.

This folder can travel with a saved model as remote code, so it stays flat and imports only its
siblings, torch and transformers.
"""
