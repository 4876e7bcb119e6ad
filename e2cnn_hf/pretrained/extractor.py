"""A pipeline as the `Extractor` that reports need, behind the default model's screen where that fits."""

import json
from collections.abc import Iterable, Iterator

from ..model.triple_extraction import TripleExtractionPipeline
from ..text.triples import Triple
from . import DEFAULT_MODEL
from .fingerprint import fingerprint, weights_hash
from .screen import FactScreen

# These say where a model came from, and change no result.
_NOT_SETTINGS = ("_name_or_path", "auto_map", "custom_pipelines", "transformers_version")


class PipelineExtractor:
    def __init__(self, extract: TripleExtractionPipeline, screened: bool) -> None:
        self.extract = extract
        self.screen = _screen_for(extract) if screened else None

    @property
    def version(self) -> str:
        model = self.extract.model
        config = {name: value for name, value in model.config.to_dict().items() if name not in _NOT_SETTINGS}
        parts = [weights_hash(model), config, self.extract.settings, self.screen and self.screen.version]
        return json.dumps(parts, sort_keys=True, default=str)

    def start_loading(self) -> None:
        """Its pipeline is loaded already."""

    def worth_reading(self, passages: list[str]) -> list[str]:
        return self.screen.passed(passages) if self.screen else passages

    def triples(self, passages: Iterable[str], issuer: str) -> Iterator[list[Triple]]:
        return self.extract(iter(passages), issuer=issuer, return_entities=False)


def _screen_for(extract: TripleExtractionPipeline) -> FactScreen | None:
    """None for other weights, whose relations may stand in any sentence, or where a low threshold asks for recall."""
    screen = FactScreen.load(DEFAULT_MODEL)
    fits = screen.model == fingerprint(extract.model) and extract.settings["threshold"] >= screen.threshold
    return screen if fits else None
