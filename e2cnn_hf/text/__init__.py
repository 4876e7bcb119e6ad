"""Chinese text, with no model: the triple, folding, sentences and windows, names and words for the issuer.

What the model needs of this folder travels with it as remote code, so it stays flat and imports only its siblings.
"""
