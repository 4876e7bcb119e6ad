"""The handler that Hugging Face Inference Endpoints load from the root of a model repository."""

from typing import Any

from transformers import pipeline

MAX_CHARACTERS = 1_000_000


class EndpointHandler:
    def __init__(self, path: str = "") -> None:
        task: Any = "triple-extraction"
        self.extract = pipeline(task, model=str(path or "."), trust_remote_code=True)

    def __call__(self, data: dict[str, Any]) -> Any:
        """`{"inputs": a text or a list of texts, "parameters": {…}}` gives what the pipeline gives."""
        inputs, parameters = data.get("inputs"), data.get("parameters") or {}
        texts: list[Any] = inputs if isinstance(inputs, list) else [inputs]
        if not (all(isinstance(text, str) for text in texts) and isinstance(parameters, dict)):
            raise ValueError('Send {"inputs": a text or a list of texts, "parameters": {…}}.')
        if sum(len(text) + 1 for text in texts) > MAX_CHARACTERS + 1:
            raise ValueError(f"A request may hold at most {MAX_CHARACTERS:,} characters. Send it in parts.")
        # Not `batch_size`: with it, a caller could ask for more memory than the server has.
        if unknown := set(parameters) - {"threshold", "return_entities", "issuer"}:
            raise ValueError(f"There is no parameter {min(unknown)!r}.")
        return self.extract(inputs, **parameters)
