"""What a packed model finds in a set of records, kept on disk so that a stopped run need not read them again."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from transformers import AutoTokenizer

from e2cnn_hf import E2CNNForTripleExtraction, TripleExtractionPipeline
from e2cnn_hf.corpora.records import Record
from e2cnn_hf.files import written_whole
from e2cnn_hf.pretrained.fingerprint import fingerprint
from e2cnn_hf.processes import processes
from e2cnn_hf.scoring.predicting import predict_records
from e2cnn_hf.text.triples import Extraction
from e2cnn_hf.training.threshold import above

LOWEST_THRESHOLD = 0.25


@dataclass
class Predictions:
    """With the precision "auto", it runs as in `graph`."""

    folder: Path
    work: Path
    precision: str = "fp32"

    @cached_property
    def extract(self) -> TripleExtractionPipeline:
        model = E2CNNForTripleExtraction.from_pretrained(self.folder)
        return TripleExtractionPipeline(model, AutoTokenizer.from_pretrained(self.folder), precision=self.precision)

    def of(self, name: str, records: list[Record], threshold: float | None = None) -> list[Extraction]:
        """At `threshold`, or else at the model's own."""
        path = self.work / "predictions" / f"{fingerprint(self.extract.model)}-{self.precision}-{name}.json"
        if not path.exists():
            found = predict_records(self.extract, records, processes(), progress=True, threshold=LOWEST_THRESHOLD)
            path.parent.mkdir(parents=True, exist_ok=True)
            with written_whole(path) as partial:
                partial.write_text(json.dumps(found, ensure_ascii=False), encoding="utf-8")
        return above(json.loads(path.read_bytes()), threshold or self.extract.model.config.threshold)

    def set_threshold(self, threshold: float) -> None:
        self.extract.model.config.threshold = threshold
        self.extract.model.config.save_pretrained(self.folder)
