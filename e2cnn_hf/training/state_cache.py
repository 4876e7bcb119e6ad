"""Keeps the output of an encoder's frozen layers on disk, so that only the first epoch pays for it."""

import hashlib
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..files import written_whole
from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..pretrained.fingerprint import fingerprint
from .arguments import E2CNNTrainingArguments

# Encoders whose layers take nothing but states and a mask, so that the top ones can run on their own.
_SEPARABLE = ("bert", "electra", "ernie", "roberta", "xlm-roberta")


def layers_above_cache(model: E2CNNForTripleExtraction, args: E2CNNTrainingArguments) -> int | None:
    """How many top layers must run at every step, or `None` if nothing can be cached."""
    if args.tuning == "frozen":
        return 0
    if args.tuning != "lora" or args.lora_layers is None or model.encoder.config.model_type not in _SEPARABLE:
        return None
    live_layers = max(args.lora_layers, model.config.pooled_layers - 1)
    return live_layers if live_layers < model.encoder.config.num_hidden_layers else None


class EncoderStateCache:
    """Stands in for the stage `encode`. It takes 1.5 kB a character for a base-size encoder."""

    def __init__(self, folder: Path, model: E2CNNForTripleExtraction, live_layers: int) -> None:
        self.model = model
        self.live_layers = live_layers
        self.folder = folder / f"{fingerprint(model.encoder)}-{model.config.pooled_layers}-{live_layers}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        self.model.encoder.eval()  # No dropout, since the cached states serve every epoch.
        states = self._cached(input_ids, mask)
        return self._run_live_layers(states, mask) if self.live_layers else states

    def _cached(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        paths = [self._path(ids[keep.bool()]) for ids, keep in zip(input_ids, mask, strict=True)]
        if missing := [row for row, path in enumerate(paths) if not path.exists()]:
            for row, states in zip(missing, self._run_frozen_layers(input_ids[missing], mask[missing]), strict=True):
                with written_whole(paths[row]) as path:
                    save_file({"states": states[mask[row].bool()].half().cpu()}, path)
        states = pad_sequence([load_file(path)["states"] for path in paths], batch_first=True)
        return states.to(input_ids.device, self.model.dtype)

    @torch.no_grad()
    def _run_frozen_layers(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        if not self.live_layers:
            return self.model.encode(input_ids, mask)
        return self.model.encoder(input_ids, mask, output_hidden_states=True).hidden_states[-1 - self.live_layers]

    def _run_live_layers(self, states: Tensor, mask: Tensor) -> Tensor:
        padding = (1 - mask[:, None, None, :].to(states.dtype)) * -1e4
        outputs = [states]
        for layer in list(self.model.encoder.get_submodule("encoder.layer").children())[-self.live_layers :]:
            layer.training = True  # Only the layer itself, so it can be checkpointed and still has no dropout.
            outputs.append(layer(outputs[-1], padding))
        return self.model.pool(outputs)

    def _path(self, input_ids: Tensor) -> Path:
        return self.folder / f"{hashlib.sha256(input_ids.cpu().numpy().tobytes()).hexdigest()}.safetensors"
