"""Extract triples from a few sentences into a pandas table."""

import pandas
from transformers import pipeline

import e2cnn_hf  # noqa: F401  (registers the task)

TEXTS = [
    "远航科技主要从事芯片设计，并与华东理工大学建立了长期合作关系。",
    "蓝海医药的主营业务为药品零售，青松电子的主营业务为软件开发。",
    "白鹭食品位于杭州，主要产品包括速冻水饺和调味品。",
]

extract = pipeline("triple-extraction")
table = pandas.DataFrame([triple for triples in extract(TEXTS) for triple in triples])
print(table[["subject", "predicate", "object", "score"]].round(2).to_string(index=False))
