"""One node for one thing. Stored facts keep their names as written, and `linker.py` says what each name is."""
