"""The model's settings, and the three presets."""

from dataclasses import field
from typing import Any

from transformers import AutoConfig, PreTrainedConfig

from ..inference.model_settings import ModelSettings
from ..text.readings import READINGS

FORMAT_VERSION = 2

_PAPER = {
    "reading": "sentences",
    "span_head": "biaffine",
    "context": "encoder",
    "pooled_layers": 1,
    "object_head": "additive",
    "decoding": "nearest",
    "head_dropout": 0.1,
    "subject_loss_weight": 1.0,
    "object_loss_weight": 1.0,
}
PRESETS: dict[str, dict[str, Any]] = {"default": {}, "paper": _PAPER, "casrel": {**_PAPER, "span_head": None}}

_CHOICES = {
    "reading": tuple(READINGS),
    "span_head": ("rotary", "endpoints", "biaffine", None),
    "context": ("lstm", "encoder"),
    "object_head": ("interacting", "additive"),
    "decoding": ("spans", "nearest"),
}


class E2CNNConfig(PreTrainedConfig, ModelSettings):
    """Settings of an `E2CNNForTripleExtraction`. The defaults are the preset `default`.

    Args:
        encoder_config: The configuration of any BERT-family encoder.
        encoder_name: Its name on the Hub, if it came from there.
        entity_types: The entity labels.
        relations: The relation labels.
        type_pairs: For each relation, the `[subject type, object type]` pairs that it may join,
            commonest first. A relation without an entry may join any.
        reading: `"passages"`: a sentence is read with the one that names its subject, the issuer may be implied, and
            traditional characters are folded. Or plain `"sentences"`, as in the paper and in every model of format 1.
        span_head: How spans are typed: `"endpoints"` (Eq. 1), `"biaffine"` (Eq. 2-4) or `"rotary"`.
            `None` leaves out span types and markers.
        context: What reads the markers: a second `"encoder"`, as in the paper, or a small `"lstm"`.
        pooled_layers: How many of the encoder's top layers are averaged into a token's state.
        object_head: `"additive"` (Eq. 8) or `"interacting"`, which can tell parallel clauses apart.
        decoding: Pair each start with its `"nearest"` end, or choose among the predicted `"spans"`.
        threshold: The score that a triple needs. Training tunes it on the validation split.
        head_size: The width of the layers above the encoder.
        max_span_length: The most characters in a name.
        window_size: The most characters that the encoder reads at once.
        window_overlap: The characters that neighbouring windows of one passage share.
        gold_marker_rate: The share of gold entities marked in training, beside the predicted ones.
        format_version: The layout of a saved model.
    """

    model_type = "e2cnn"
    sub_configs = {"encoder_config": AutoConfig}  # noqa: RUF012

    encoder_config: Any = None
    encoder_name: str | None = None
    entity_types: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    type_pairs: dict[str, list[list[str]]] = field(default_factory=dict)
    reading: str = "passages"
    span_head: str | None = "rotary"
    context: str = "lstm"
    pooled_layers: int = 4
    object_head: str = "interacting"
    decoding: str = "spans"
    threshold: float = 0.5
    head_size: int = 256
    head_dropout: float = 0.3
    max_span_length: int = 50
    window_size: int = 384
    window_overlap: int = 128
    gold_marker_rate: float = 0.5
    subject_loss_weight: float = 0.5
    object_loss_weight: float = 0.5
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        if self.encoder_config is None:
            self.encoder_config = AutoConfig.for_model("bert")
        elif isinstance(self.encoder_config, dict):
            self.encoder_config = AutoConfig.for_model(**self.encoder_config)
        # It would be saved, and may be a path on the trainer's machine.
        self.encoder_config.name_or_path = ""
        if self.format_version == 1:
            self.reading = "sentences"
        if self.format_version < FORMAT_VERSION and __package__ == "e2cnn_hf.model":
            # transformers opens a repository with the package's model, which an older remote pipeline cannot run.
            kwargs.pop("custom_pipelines", None)
        self._check()
        super().__post_init__(**kwargs)

    @classmethod
    def from_preset(cls, preset: str, **settings: Any) -> "E2CNNConfig":
        """The preset `default`, `paper` or `casrel`, with any `settings` in place of its own."""
        if preset not in PRESETS:
            raise ValueError(f"There is no preset {preset!r}; choose from {', '.join(PRESETS)}.")
        return cls(**{**PRESETS[preset], **settings})

    def _check(self) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(f"This model was saved in format {self.format_version}; upgrade e2cnn-hf to open it.")
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {choices}, not {getattr(self, name)!r}.")
        if self.decoding == "spans" and self.span_head is None:
            raise ValueError("decoding='spans' needs a span_head.")
        if not 0 <= self.window_overlap < self.window_size:
            raise ValueError("window_overlap must be at least 0, and less than window_size.")
