import pytest
import torch
from toy_corpus import toy_records
from transformers import AutoConfig

from e2cnn_hf import E2CNNConfig, E2CNNForTripleExtraction, collect_labels
from e2cnn_hf.model.batching import pad_batch
from e2cnn_hf.training.state_cache import EncoderStateCache


@pytest.mark.parametrize("live_layers", [0, 1, 2])
@pytest.mark.parametrize("family", ["bert", "electra", "ernie", "roberta", "xlm-roberta"])
def test_cached_states_are_the_encoders_own(family, live_layers, tmp_path):
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
    encoder = AutoConfig.for_model(family, vocab_size=20, initializer_range=0.3, **sizes)
    torch.manual_seed(0)
    model = E2CNNForTripleExtraction(
        E2CNNConfig(encoder_config=encoder, pooled_layers=2, **collect_labels(toy_records(6)))
    )
    cache = EncoderStateCache(tmp_path, model, live_layers)
    for sequences in ([[2, 5, 3]], [[2, 7, 8, 9, 10, 11, 3], [2, 5, 3]]):
        batch = pad_batch(sequences, model.config)
        states, real = cache(*batch.values()), batch["attention_mask"].bool()
        torch.testing.assert_close(states[real], model.encode(*batch.values())[real], atol=5e-3, rtol=5e-3)


@pytest.mark.parametrize("settings", [{"tuning": "frozen"}, {"tuning": "lora", "lora_layers": 1}])
def test_frozen_layers_read_each_sentence_once(new_model, new_trainer, settings):
    model, records = new_model(pooled_layers=2), list({record["text"]: record for record in toy_records(40)}.values())
    rows = []
    model.encoder.embeddings.register_forward_hook(lambda module, inputs, output: rows.append(len(output)))
    new_trainer(model, records, num_train_epochs=3, **settings).train()
    assert sum(rows) == len(records)
