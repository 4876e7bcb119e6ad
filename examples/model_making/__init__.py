"""What `make_models.py` is made of."""
