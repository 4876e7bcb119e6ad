"""The layout: what may import what, and what loads no torch."""

import ast
from collections import Counter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "e2cnn_hf"
LIGHT = ("text", "inference", "documents", "reports", "graph", "cli")
# Of the package's other folders. Imports inside functions count too.
MAY_IMPORT = {
    "text": set(),
    "inference": {"text"},
    "model": {"text", "inference"},
    "documents": {"text"},
    "reports": {"text", "documents"},
    "graph": {"text", "documents", "reports", "pretrained"},
    "pretrained": {"text", "inference", "model", "backends"},
    "backends": {"text", "inference", "model"},
    "corpora": {"text"},
    "scoring": {"text", "corpora", "model"},
    "hub": {"text", "model", "pretrained", "documents", "graph"},
    "training": {"text", "corpora", "model", "pretrained", "scoring", "hub"},
}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_flow_one_way(folder):
    imported = set()
    for path in (PACKAGE / folder).rglob("*.py"):
        depth = len(path.relative_to(PACKAGE).parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == depth and node.module:
                imported.add(node.module.partition(".")[0])
    assert {name for name in imported if (PACKAGE / name).is_dir()} <= MAY_IMPORT[folder]


def test_no_two_modules_share_a_name():
    names = Counter(path.stem for path in PACKAGE.rglob("*.py") if path.stem != "__init__")
    assert [name for name, count in names.items() if count > 1] == []


def test_reading_a_report_loads_no_model_library(python):
    modules = [module_name(path) for folder in LIGHT for path in (PACKAGE / folder).rglob("*.py")]
    report = next((PACKAGE.parent / "examples").glob("*.txt"))
    script = (
        f"import sys, e2cnn_hf, {', '.join(modules)}\n"
        "print(e2cnn_hf.read_report(sys.argv[1]).year, *{'torch', 'transformers', 'datasets'} & set(sys.modules))"
    )
    assert python("-c", script, report).split() == ["2025"]


@pytest.mark.parametrize(
    "imports",
    [
        "import e2cnn_hf, transformers",
        "import transformers, e2cnn_hf",
        "import e2cnn_hf.model.decoding, transformers",
        "import e2cnn_hf.backends.onnx_backend, transformers",
        "import e2cnn_hf.backends.onnx_export, transformers",
    ],
)
def test_the_task_is_known_in_any_order_of_imports(python, trained_folder, imports):
    script = (
        f"import sys; {imports}\n"
        "print(type(transformers.AutoModel.from_pretrained(sys.argv[1])).__name__)\n"
        "print(type(transformers.pipeline('triple-extraction', model=sys.argv[1])).__name__)"
    )
    assert python("-c", script, trained_folder).split() == ["E2CNNForTripleExtraction", "TripleExtractionPipeline"]
