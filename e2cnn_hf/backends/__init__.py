"""Other ways to run the encoder. They plug into the pipeline from outside, and share all the rest of it."""
