"""The command `e2cnn-hf`. A command imports what it needs when it runs, so that `--help` does not wait for torch."""
