"""`python -m e2cnn_hf` is the command `e2cnn-hf`."""

from e2cnn_hf_cli.main import main

raise SystemExit(main())
