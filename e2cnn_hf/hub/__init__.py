"""Cards, the demo and its Space. What a model repository holds is in `model/repository.py`, which travels with it."""
