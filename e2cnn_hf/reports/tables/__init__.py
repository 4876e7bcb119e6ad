"""The tables whose form the regulator prescribes. `standard.py` declares them, and `engine.py` reads them."""
