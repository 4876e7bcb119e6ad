"""Try a model in your browser. It is served to this machine alone."""

import argparse
from importlib.util import find_spec

from .options import add_pipeline_arguments, load_pipeline


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"must be from 1 to 65535, not {text}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port, metavar="N", help="default: the first free one from 7860")
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if find_spec("gradio") is None:
        raise ValueError('The demo needs Gradio, which the extra "demo" brings. In a clone: pip install ".[demo]"')
    from ..hub.app import build_app, launch
    from ..hub.widget import example_texts

    extract = load_pipeline(args)
    app = build_app(extract, example_texts(extract), args.threshold)
    # Named here, so that no GRADIO_ variable can open it to others.
    _, url, _ = launch(
        app, server_name="127.0.0.1", server_port=args.port, share=False, quiet=True, prevent_thread_lock=True
    )
    print(f"Open {url} in your browser. Ctrl+C stops the demo.", flush=True)
    app.block_thread()
