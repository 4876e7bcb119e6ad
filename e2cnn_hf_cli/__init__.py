"""The command `e2cnn-hf`.

It stands beside `e2cnn_hf` because importing that package loads torch, to register the task, and `--help`
should not wait for it. So the command modules import `e2cnn_hf` only when they run.
"""
