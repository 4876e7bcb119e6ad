"""The tables, in Markdown. Every F1 is followed by its 95% bootstrap interval over sentences."""

from collections.abc import Iterator
from typing import Any

from e2cnn_hf.markdown import table
from e2cnn_hf.scoring.bootstrap import interval, resampled_f1
from e2cnn_hf.scoring.overlap import OVERLAP_KINDS
from e2cnn_hf.scoring.prf import Counts

from .experiment import GOLD
from .tallies import counts

PRESETS = ("casrel", "paper", "default")
SPLITS = ("test", "test_original")
PUBLISHED = {"FinCorpus.CN": 75.24, "DuIE": 84.93}

Results = dict[str, Any]
Rows = list[list[int]]


def all_tables(results: Results) -> str:
    presets = {name: results[name]["tallies"] for name in PRESETS if name in results}
    sections = {
        "The presets, end to end": _overall(presets),
        "Differences in F1, on the same sentences": _differences(presets),
        "By overlap kind": _by_overlap(presets),
        "With and without type markers: F1 by relation": _by_relation(presets),
        "With and without type markers: what the predictions name": _errors(presets),
        "The preset paper with gold markers": _gold_markers(presets.get("paper")),
        "The default preset on DuIE": _duie(results.get("duie")),
        "The runs": _runs(results),
    }
    tables = {title: list(rows) for title, rows in sections.items()}
    return "\n\n".join(f"### {title}\n\n{table(rows[0], rows[1:], 2)}" for title, rows in tables.items() if rows[1:])


def percentages(rows: Rows) -> dict[str, float]:
    scores = sum((Counts(*row) for row in rows), Counts()).scores()
    low, high = interval(resampled_f1(rows)) if rows else (0.0, 0.0)
    return {name: 100 * value for name, value in (scores | {"low": low, "high": high}).items()}


def _cells(rows: Rows) -> tuple[str, str, str]:
    formats = "{precision:.1f}", "{recall:.1f}", "{f1:.1f} ({low:.1f} to {high:.1f})"
    figures = percentages(rows)
    precision, recall, f1 = (each.format(**figures) for each in formats)
    return precision, recall, f1


def _splits(presets: Results) -> list[str]:
    return [split for split in SPLITS if presets and all(split in tallies for tallies in presets.values())]


def _overall(presets: Results) -> Iterator[tuple[str, ...]]:
    yield "Split", "Preset", "P", "R", "F1"
    for split in _splits(presets):
        yield from ((split, name, *_cells(counts(tallies[split]))) for name, tallies in presets.items())


def _differences(presets: Results) -> Iterator[tuple[str, ...]]:
    yield "Split", "Presets", "Points"
    for split in _splits(presets):
        for first, second in (("paper", "casrel"), ("default", "paper")):
            if first in presets and second in presets:
                one, other = (counts(presets[name][split]) for name in (first, second))
                low, high = interval(100 * (resampled_f1(one) - resampled_f1(other)))
                points = percentages(one)["f1"] - percentages(other)["f1"]
                yield split, f"{first} less {second}", f"{points:+.1f} ({low:+.1f} to {high:+.1f})"


def _by_overlap(presets: Results) -> Iterator[tuple[str, ...]]:
    yield "Split", "Kind (sentences)", *(f"{name} {figure}" for name in presets for figure in ("P / R", "F1"))
    for split in _splits(presets):
        for kind in OVERLAP_KINDS:
            groups = [counts(tallies[split], kind=kind) for tallies in presets.values()]
            cells = (cell for p, r, f1 in map(_cells, groups) for cell in (f"{p} / {r}", f1))
            yield split, f"{kind} ({len(groups[0]):,})", *cells


def _by_relation(presets: Results) -> Iterator[tuple[str, ...]]:
    yield "Split", "Relation (triples)", *presets
    for split in _splits(presets):
        for relation in sorted({name for t in presets.values() for each in t[split] for name in each["relations"]}):
            groups = [counts(tallies[split], relation) for tallies in presets.values()]
            yield split, f"{relation} ({sum(row[2] for row in groups[0]):,})", *(_cells(rows)[2] for rows in groups)


def _errors(presets: Results) -> Iterator[tuple[str, ...]]:
    yield "Split", "Preset", "Predicted triples", "With a wrong type", "With a non-entity"
    for split in _splits(presets):
        for name, tallies in presets.items():
            total = sum(row[1] for row in counts(tallies[split]))
            shares = (sum(each[key] for each in tallies[split]) / max(total, 1) for key in ("wrong_type", "non_entity"))
            yield split, name, f"{total:,}", *(f"{share:.1%}" for share in shares)


def _gold_markers(tallies: Results | None) -> Iterator[tuple[str, ...]]:
    yield "Split", "Markers", "P", "R", "F1"
    if tallies:
        for split in _splits({"paper": tallies}):
            yield split, "its own predictions (end to end)", *_cells(counts(tallies[split]))
            yield split, "gold entities (not end to end)", *_cells(counts(tallies[f"{split} {GOLD}"]))
        yield "as published", "", "", "", str(PUBLISHED["FinCorpus.CN"])


def _duie(run: Results | None) -> Iterator[tuple[str, ...]]:
    yield "System", "Sentences", "P", "R", "F1"
    if run:
        sizes = "{train:,} to train, {validation:,} to tune, {test:,} to score".format(**run["sentences"])
        yield "default", sizes, *_cells(counts(run["tallies"]["test"]))
        yield "as published", "the paper's own subset", "", "", str(PUBLISHED["DuIE"])


def _runs(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Run", "Device", "Precision", "Threshold"
    for name, run in results.items():  # Version 0.2 always scored in fp32, and did not store it.
        yield name, run["device"], run.get("precision", "fp32"), str(run["threshold"])
