"""E²CNN: find typed entities, mark them, point at subjects, then at each subject's objects."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import CommitInfo
from torch import Tensor, nn
from transformers import AutoTokenizer, PreTrainedModel
from transformers import initialization as init
from transformers.utils import ModelOutput

from .cascade import OBJECT_HEADS, TypeMarkers, pointer_loss
from .configuration_e2cnn import E2CNNConfig
from .encoders import build_encoder, load_encoder
from .layers import ContextLayer, PriorLinear, SharedDropout
from .origin import Origin
from .packed_weights import is_packed, unpack
from .repository import add_remote_code, push_repository
from .span_heads import SPAN_HEADS
from .stages import OWN_STAGES, Stages
from .vocabulary import CharacterVocabulary

# Spans above these log-odds are marked. It is below even, since the second stage can still say no.
MARKER_LOG_ODDS = -1.0


@dataclass
class E2CNNOutput(ModelOutput):
    """
    Args:
        loss: The mean over sentences of the span, subject and object losses, if there were labels.
        span_logits: Log-odds (batch, first token, width - 1, type). `None` without a span head.
        subject_logits: (batch, length, 2): whether a subject starts, and ends, at each token.
        marked_states: (batch, length, size), for `point_at_objects`.
    """

    loss: Tensor | None = None
    span_logits: Tensor | None = None
    subject_logits: Tensor | None = None
    marked_states: Tensor | None = None


class E2CNNForTripleExtraction(PreTrainedModel):
    """The network alone. `pipeline("triple-extraction")` adds text handling and decoding."""

    config_class = E2CNNConfig
    config: E2CNNConfig
    accepts_loss_kwargs = False
    supports_gradient_checkpointing = True
    _supports_sdpa = True
    origin = Origin()

    def __init__(self, config: E2CNNConfig) -> None:
        super().__init__(config)
        if not config.relations or not config.entity_types:
            raise ValueError(
                "The config has no labels, so this is not a trained E²CNN model. To start one from a plain "
                "encoder, use E2CNNForTripleExtraction.from_encoder(name, entity_types=…, relations=…)."
            )
        self.encoder = build_encoder(config.encoder_config)
        self.dropout = SharedDropout(config.head_dropout)
        size = self._add_lstm_readers() if config.context == "lstm" else self._add_encoder_readers()
        if config.span_head:
            self.span_head = SPAN_HEADS[config.span_head](config, size)
        self.subject_head = PriorLinear(size, 2)
        self.object_head = OBJECT_HEADS[config.object_head](config, size)
        self.post_init()

    def _add_lstm_readers(self) -> int:
        """Small LSTMs read the encoder's states, before and after the markers. Returns the size of their own."""
        size = self.config.head_size
        self.projection = nn.Linear(self.config.encoder_config.hidden_size, size)
        self.context = ContextLayer(size, self.config.head_dropout / 2)
        if self.config.span_head:
            self.marked_context = ContextLayer(size, self.config.head_dropout / 2)
            self.markers = TypeMarkers(len(self.config.entity_types), size)
        return size

    def _add_encoder_readers(self) -> int:
        """As in the paper, a second encoder reads the marked sentence. Returns the size of its states."""
        if self.config.span_head:
            self.marked_encoder = build_encoder(self.config.encoder_config)
            size: Any = self.marked_encoder.get_input_embeddings().embedding_dim
            self.markers = TypeMarkers(len(self.config.entity_types), size)
        return self.config.encoder_config.hidden_size

    @classmethod
    def from_encoder(
        cls,
        encoder: str | os.PathLike[str],
        preset: str = "default",
        *,
        layers: int | None = None,
        revision: str = "main",
        **settings: Any,
    ) -> "E2CNNForTripleExtraction":
        """A model with untrained heads on a pretrained encoder, or on its lowest `layers`.

        `settings` go to `E2CNNConfig`.
        """
        pretrained = load_encoder(encoder, layers, revision=revision)
        # Two positions go to the opening and closing tokens, and RoBERTa reserves two more.
        window_size = min(E2CNNConfig.window_size, pretrained.config.max_position_embeddings - 4)
        window_size = settings.pop("window_size", window_size)
        settings = {"window_size": window_size, "window_overlap": window_size // 3, **settings}
        settings.setdefault("encoder_name", None if Path(encoder).exists() else str(encoder))
        model = cls(E2CNNConfig.from_preset(preset, encoder_config=pretrained.config, **settings))
        for copy in model.encoders():
            copy.load_state_dict(pretrained.state_dict())
        return model

    @classmethod
    def from_pretrained(
        cls, pretrained_model_name_or_path: str | os.PathLike[str] | None, *args: Any, **options: Any
    ) -> Any:
        """As for any model. It also opens the bundled models' packed weights."""
        source = pretrained_model_name_or_path
        origin = Origin.of(str(source or ""), options)
        if source is None or not is_packed(source):
            loaded = super().from_pretrained(source, *args, **options)
        else:
            if options.get("config") is None:
                config, options = E2CNNConfig.from_pretrained(source, return_unused_kwargs=True, **options)
                options["config"] = config
            loaded = super().from_pretrained(None, *args, state_dict=unpack(Path(source)), **options)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        model.name_or_path, model.origin = origin.name, origin  # where its tokenizer and card are
        return loaded

    def save_pretrained(self, save_directory: str | os.PathLike[str], *args: Any, **kwargs: Any) -> None:
        """A model that came with remote code is saved with it. Any other loads again without `trust_remote_code`."""
        if kwargs.pop("push_to_hub", False):
            names = ("private", "token", "revision", "commit_message", "create_pr")
            options = {name: kwargs.pop(name) for name in names if name in kwargs}
            self.push_to_hub(kwargs.pop("repo_id", Path(save_directory).name), **options)
        super().save_pretrained(save_directory, *args, **kwargs)
        is_saved_here = self.should_save_on_this_rank(kwargs.get("is_main_process", True))
        if is_saved_here and getattr(self.config, "auto_map", None):
            add_remote_code(Path(save_directory))

    def push_to_hub(self, repo_id: str, *, tokenizer: Any = None, **options: Any) -> CommitInfo:
        """Uploads a complete repository, which is private if it is new, unless `private=False`.

        By default the tokenizer is the one that the model was loaded beside.
        """
        if tokenizer is None and not self.name_or_path:
            raise ValueError("A repository needs the model's tokenizer: pass tokenizer=…")
        if tokenizer is None:
            download = self.origin.options_for(self.name_or_path)
            tokenizer = AutoTokenizer.from_pretrained(self.name_or_path, trust_remote_code=False, **download)
        CharacterVocabulary(tokenizer)  # refuses the empty one that a folder without a tokenizer gives
        return push_repository(self, tokenizer, repo_id, **options)

    def encoders(self) -> list[PreTrainedModel]:
        return [child for child in self.children() if isinstance(child, PreTrainedModel)]

    def encode(self, input_ids: Tensor, mask: Tensor, stages: Stages = OWN_STAGES) -> Tensor:
        """(batch, length) -> (batch, length, encoder size)."""
        if stages.encode:
            return stages.encode(input_ids, mask)
        run_encoder = stages.run_encoder or self.run_encoder
        return run_encoder(self.encoder, self.encoder.get_input_embeddings()(input_ids), mask)

    def run_encoder(self, encoder: PreTrainedModel, embeddings: Tensor, mask: Tensor | None) -> Tensor:
        """Word embeddings (batch, length, embedding size) -> states (batch, length, encoder size)."""
        if self.config.pooled_layers == 1:
            return encoder(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        return self.pool(
            encoder(inputs_embeds=embeddings, attention_mask=mask, output_hidden_states=True).hidden_states
        )

    def pool(self, layer_outputs: Sequence[Tensor]) -> Tensor:
        return torch.stack(list(layer_outputs[-self.config.pooled_layers :])).mean(0)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        span_labels: Tensor | None = None,
        subject_labels: Tensor | None = None,
        subjects: Tensor | None = None,
        object_labels: Tensor | None = None,
        stages: Stages = OWN_STAGES,
    ) -> E2CNNOutput:
        """Labels add a loss. Outside training mode they change nothing else.

        Args:
            input_ids: (batch, length), padded on the right, one token a character.
            attention_mask: (batch, length).
            span_labels: (batch, length, max_span_length): 0, a type's index plus 1, or -100 to ignore.
            subject_labels: (batch, length, 2): 0, 1 or -100.
            subjects: (batch, subjects, 2): each subject's first and last token, padded with 0.
            object_labels: (batch, subjects, length, relations, 2): 0, 1 or -100.
            stages: Stand-ins for stages of the network.
        """
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        states, span_logits, span_loss = self.find_spans(input_ids, mask, stages, span_labels)
        states = self.read_markers(states, input_ids, mask, span_logits, stages, span_labels)
        subject_logits = self.subject_head(states)  # Eq. 5-6

        loss = None
        if subject_labels is not None and subjects is not None and object_labels is not None:
            loss = self.config.subject_loss_weight * pointer_loss(subject_logits, subject_labels)
            loss += self.config.object_loss_weight * self._object_loss(states, mask, subjects, object_labels)
            loss = (loss if span_loss is None else loss + span_loss) / len(input_ids)
        return E2CNNOutput(loss=loss, span_logits=span_logits, subject_logits=subject_logits, marked_states=states)

    def find_spans(
        self, input_ids: Tensor, mask: Tensor, stages: Stages = OWN_STAGES, labels: Tensor | None = None
    ) -> tuple[Tensor, Tensor | None, Tensor | None]:
        """The states (batch, length, size); with a span head, its log-odds; and with labels too, its loss."""
        states = self.dropout(self.encode(input_ids, mask, stages))
        if self.config.context == "lstm":
            states = self.context(self.projection(states), mask)
        if not self.config.span_head:
            return states, None, None
        logits, loss = self.span_head(states, text_mask(mask), labels)
        return states, stages.mark(logits) if stages.mark else logits, loss

    def read_markers(
        self,
        states: Tensor,
        input_ids: Tensor,
        mask: Tensor,
        span_logits: Tensor | None,
        stages: Stages = OWN_STAGES,
        labels: Tensor | None = None,
    ) -> Tensor:
        """The states (batch, length, size) of a second reading, in which the likely spans are marked."""
        if span_logits is None:
            return states
        markers = self.markers(self._entities_to_mark(span_logits, labels))
        if self.config.context == "lstm":
            return self.marked_context(states + markers, mask)
        embeddings = self.marked_encoder.get_input_embeddings()(input_ids) + markers
        return self.dropout((stages.run_encoder or self.run_encoder)(self.marked_encoder, embeddings, mask))

    def point_at_objects(self, marked_states: Tensor, attention_mask: Tensor, rows: Tensor, subjects: Tensor) -> Tensor:
        """Start and end logits (subjects, length, relations, 2), for `subjects` (subjects, 2) in batch `rows`."""
        logits = self.object_head(marked_states.index_select(0, rows), attention_mask[rows], subjects)
        return logits.unflatten(-1, (-1, 2))

    def _entities_to_mark(self, span_logits: Tensor, span_labels: Tensor | None) -> Tensor:
        entities = (span_logits > MARKER_LOG_ODDS) & (span_logits == span_logits.amax(-1, keepdim=True))
        if self.training and span_labels is not None:
            # Only some: on gold markers alone the model learns that every marked entity is in a triple.
            gold = (span_labels > 0).nonzero()
            chosen = gold[torch.rand(len(gold), device=gold.device) < self.config.gold_marker_rate].unbind(1)
            entities[(*chosen, span_labels[chosen] - 1)] = True
        return entities

    def _object_loss(self, states: Tensor, mask: Tensor, subjects: Tensor, labels: Tensor) -> Tensor:
        present = subjects[..., 0] > 0
        present[0, 0] = True  # Distributed training needs a gradient for the head even if no row has a subject.
        logits = self.point_at_objects(states, mask, present.nonzero()[:, 0], subjects[present])
        return pointer_loss(logits, labels[present])

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, PriorLinear):
            init.normal_(module.weight, std=0.02)
            init.copy_(module.bias, torch.tensor(module.prior).expand_as(module.bias))
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=(2 * module.in_features) ** -0.5)
            if module.bias is not None:
                init.zeros_(module.bias)
        elif isinstance(module, nn.LSTM):
            for parameter in module.parameters():
                init.uniform_(parameter, -(module.hidden_size**-0.5), module.hidden_size**-0.5)
        elif isinstance(module, nn.Embedding):
            # On the scale of what they are added to: normalised states, or word embeddings.
            init.normal_(module.weight, std=0.3 if self.config.context == "lstm" else 0.02)
        else:
            super()._init_weights(module)


def text_mask(attention_mask: Tensor) -> Tensor:
    """Booleans (batch, length): the characters, without padding or the opening and closing tokens."""
    positions = torch.arange(attention_mask.size(1), device=attention_mask.device)
    return (positions > 0) & (positions < attention_mask.sum(1, keepdim=True) - 1)
