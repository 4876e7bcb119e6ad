"""Raise one of these when a change alters that stage's results. A graph then redoes that stage, and no other."""

# From a file to its passages, its issuer and its tables' facts.
READING = 1
# From a passage to its triples, with the same weights and settings.
EXTRACTION = 1
# From names to nodes, and from those to the views.
LINKING = 1
