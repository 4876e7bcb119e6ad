"""The parts of a report whose form the regulator prescribes. `standard.py` declares them, and `engine.py` reads them."""
