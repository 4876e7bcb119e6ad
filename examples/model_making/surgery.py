"""Cuts a model down: to single characters, to fewer and narrower layers, or to fewer relations."""

import string
from collections.abc import Sequence
from copy import deepcopy

import torch
from torch import Tensor
from transformers import BertTokenizer, PreTrainedTokenizerBase

from e2cnn_hf import E2CNNForTripleExtraction
from e2cnn_hf.text.folding import fold

_LAYERS = "encoder.encoder.layer."


def cut_vocabulary(model: E2CNNForTripleExtraction, tokenizer: PreTrainedTokenizerBase) -> PreTrainedTokenizerBase:
    """Keeps the tokens that folded text can have, in the model and in the tokenizer that it returns."""
    pieces = {f"##{character}" for character in string.ascii_lowercase + string.digits}
    ids = tokenizer.get_vocab()
    tokens = [
        token
        for token in sorted(ids, key=ids.__getitem__)
        if token in pieces or token in tokenizer.all_special_tokens or (len(token) == 1 and fold(token) == token)
    ]
    kept = model.get_parameter("encoder.embeddings.word_embeddings.weight").detach()[[ids[token] for token in tokens]]
    model.encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(kept, freeze=False, padding_idx=0))
    model.config.encoder_config.vocab_size = len(tokens)
    return BertTokenizer(vocab={token: number for number, token in enumerate(tokens)})


def narrowed(
    teacher: E2CNNForTripleExtraction, layers: Sequence[int], width: int, sample: dict[str, Tensor]
) -> E2CNNForTripleExtraction:
    """The teacher's `layers`, each with the `width` feed-forward units that do most on the `sample` batch."""
    activations = _activations(teacher, sample)
    own = teacher.state_dict()
    weights = {name: value for name, value in own.items() if not name.startswith(_LAYERS)}
    for number, layer in enumerate(layers):
        prefix = f"{_LAYERS}{layer}."
        block = {name.removeprefix(prefix): value for name, value in own.items() if name.startswith(prefix)}
        outgoing, mean = block["output.dense.weight"], activations[layer].mean(0)
        kept = (activations[layer].std(0) * outgoing.norm(dim=0)).topk(width).indices
        block["intermediate.dense.weight"] = block["intermediate.dense.weight"][kept]
        block["intermediate.dense.bias"] = block["intermediate.dense.bias"][kept]
        block["output.dense.weight"] = outgoing[:, kept]
        # A dropped unit leaves its mean behind.
        block["output.dense.bias"] = block["output.dense.bias"] + outgoing @ mean.index_fill(0, kept, 0)
        weights |= {f"{_LAYERS}{number}.{name}": value for name, value in block.items()}
    config = deepcopy(teacher.config)
    config.encoder_config.update({"num_hidden_layers": len(layers), "intermediate_size": width})
    return E2CNNForTripleExtraction.from_pretrained(None, config=config, state_dict=_copied(weights))


def with_relations(model: E2CNNForTripleExtraction, type_pairs: dict[str, list[list[str]]]) -> E2CNNForTripleExtraction:
    """A copy with only these of its relations, and what it has learnt of them."""
    kept = [model.config.relations.index(relation) for relation in type_pairs]
    weights = model.state_dict()
    for name in ("object_head.pointers.weight", "object_head.pointers.bias"):
        weights[name] = weights[name].unflatten(0, (-1, 2))[kept].flatten(0, 1)
    config = deepcopy(model.config)
    config.relations, config.type_pairs = list(type_pairs), type_pairs
    return E2CNNForTripleExtraction.from_pretrained(None, config=config, state_dict=_copied(weights))


@torch.no_grad()
def _activations(model: E2CNNForTripleExtraction, sample: dict[str, Tensor]) -> list[Tensor]:
    """For each layer, (tokens, feed-forward units)."""
    input_ids, mask = (sample[name].to(model.device) for name in ("input_ids", "attention_mask"))
    found: list[Tensor] = []
    hooks = [
        module.register_forward_hook(lambda _, __, output: found.append(output[mask.bool()]))
        for name, module in model.named_modules()
        if name.endswith(".intermediate")
    ]
    model.encode(input_ids, mask)
    for hook in hooks:
        hook.remove()
    return found


def _copied(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: value.to("cpu", copy=True) for name, value in weights.items()}
