"""Serves an E²CNN repository over HTTP: `GET /health`, and `POST /` with {"inputs": …, "parameters": {…}}."""

import argparse
import asyncio
import json
from pathlib import Path
from typing import Any

from transformers import pipeline

try:  # Outside a `try`, transformers would require these of everyone who loads the model.
    import uvicorn
    from starlette.applications import Starlette
    from starlette.concurrency import run_in_threadpool
    from starlette.exceptions import HTTPException
    from starlette.requests import Request
    from starlette.responses import Response
    from starlette.routing import Route
except ImportError as error:
    raise ImportError("The server needs more packages: pip install -r requirements.txt") from error

MAX_CHARACTERS = 1_000_000
MAX_TEXTS = 10_000
# Room for the most characters, each as the longest JSON escape.
MAX_BYTES = 16_000_000
# The issuer's name is repeated in each of its triples.
MAX_ISSUER_CHARACTERS = 200
# Near 0, every pair of characters can be a triple.
LOWEST_THRESHOLD = 0.01
# Not `batch_size`: with it, a caller could ask for more memory than the server has.
PARAMETERS = ("threshold", "return_entities", "issuer")
USAGE = 'Send JSON in UTF-8: {"inputs": a text or a list of texts, "parameters": {…}}.'


def build_server(extract: Any) -> Starlette:
    turn = asyncio.Lock()  # One request at a time has the model, so that many cannot add up their memory.

    async def health(request: Request) -> Response:
        return _reply({"status": "ok"})

    async def answer(request: Request) -> Response:
        inputs, parameters = _parsed(await _body_of(request))
        try:
            extract("", **parameters)  # checks their values
        except ValueError as error:
            raise HTTPException(400, str(error)) from None
        async with turn:
            return _reply(await run_in_threadpool(extract, inputs, **parameters))

    async def refuse(request: Request, error: Any) -> Response:
        return _reply({"error": error.detail}, error.status_code, error.headers)

    routes = [Route("/health", health), Route("/", answer, methods=["POST"])]
    return Starlette(routes=routes, exception_handlers={HTTPException: refuse})


async def _body_of(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise HTTPException(413, f"A request may hold at most {MAX_BYTES:,} bytes. Send it in parts.")
    return body


def _parsed(body: bytearray) -> tuple[str | list[str], dict[str, Any]]:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(400, USAGE) from None
    if not isinstance(request, dict):
        raise HTTPException(400, USAGE)
    inputs: Any = request.get("inputs")
    texts, parameters = inputs if isinstance(inputs, list) else [inputs], request.get("parameters") or {}
    if not (all(isinstance(text, str) for text in texts) and isinstance(parameters, dict)):
        raise HTTPException(400, USAGE)
    if len(texts) > MAX_TEXTS or sum(map(len, texts)) > MAX_CHARACTERS:
        limits = f"{MAX_TEXTS:,} texts and {MAX_CHARACTERS:,} characters"
        raise HTTPException(413, f"A request may hold at most {limits}. Send it in parts.")
    if unknown := set(parameters) - set(PARAMETERS):
        raise HTTPException(400, f"There is no parameter {min(unknown)!r}; there are {', '.join(PARAMETERS)}.")
    if isinstance(threshold := parameters.get("threshold"), int | float) and threshold < LOWEST_THRESHOLD:
        raise HTTPException(400, f"threshold must be from {LOWEST_THRESHOLD} to 1.")
    if not isinstance(parameters.get("return_entities"), bool | None):
        raise HTTPException(400, "return_entities must be true or false.")
    if len(str(parameters.get("issuer"))) > MAX_ISSUER_CHARACTERS:
        raise HTTPException(400, f"issuer must be a name of at most {MAX_ISSUER_CHARACTERS} characters.")
    return inputs, parameters


def _reply(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    # In ASCII, since a text may hold half a surrogate pair, which UTF-8 cannot.
    return Response(json.dumps(content), status, headers, media_type="application/json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default=Path(__file__).parent, help="its folder (default: this file's)")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    args = parser.parse_args()
    if not Path(args.model, "config.json").is_file():
        parser.error(f"{args.model} is not a model's folder: it has no config.json.")
    task: Any = "triple-extraction"
    server = build_server(pipeline(task, model=str(args.model), trust_remote_code=True))
    uvicorn.run(server, host=args.host, port=args.port)
