"""`python -m e2cnn_hf` is the command `e2cnn-hf`."""

from .cli.main import main

raise SystemExit(main())
