"""The network and its pipeline.

This folder travels with a published model as remote code, so it stays flat and imports nothing of the package but its
siblings, `inference` and `text`.
"""

# First, because importing it registers this folder's classes, which must not be half-imported by then.
import transformers  # noqa: F401
