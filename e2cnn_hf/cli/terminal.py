"""What a terminal shows."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

PREVIEW_LENGTH = 120


def print_extractions(rows: Iterable[Mapping[str, Any]]) -> None:
    """A table for each text in which something was found, then the totals."""
    console = Console()
    texts = triples = 0
    for row in rows:
        texts += 1
        triples += len(row["triples"])
        if row["triples"] or row.get("entities"):
            within = f" p. {row['page']}" if row.get("page") else f":{row['line']}" if row.get("line") else ""
            place = f"{row['file']}{within}  " if "file" in row else ""
            preview = row["text"][:PREVIEW_LENGTH] + "…" * (len(row["text"]) > PREVIEW_LENGTH)
            console.print(plain(place, "dim") + plain(preview))
        if row["triples"]:
            console.print(_table(("Subject", "Predicate", "Object"), ("Score",), map(_triple_cells, row["triples"])))
        if row.get("entities"):
            cells = ((_typed(entity["text"], entity["type"]), f"{entity['score']:.2f}") for entity in row["entities"])
            console.print(_table(("Entity",), ("Score",), cells))
    console.print(Text(f"{triples} triple{'s' * (triples != 1)} in {texts} text{'s' * (texts != 1)}", "dim"))


def print_scores(split: str, scores: Mapping[str, Any]) -> None:
    groups = {
        "all triples": scores,
        **{f"relation {name}": figures for name, figures in scores["by_relation"].items()},
        **{f"overlap {name}": figures for name, figures in scores["by_overlap"].items()},
        "entities": scores["entities"],
    }
    cells = (
        (plain(name), *(f"{100 * figures[key]:.1f}" for key in ("precision", "recall", "f1")), str(figures["support"]))
        for name, figures in groups.items()
    )
    Console().print(_table((split,), ("Precision", "Recall", "F1", "Gold"), cells))
    if texts := scores["factless"]["texts"]:
        print(f"Of {texts:,} texts without a gold triple, {scores['factless']['with_triples'] / texts:.1%} got one.")


def _table(labels: Sequence[str], figures: Sequence[str], rows: Iterable[Iterable[Any]]) -> Table:
    return table_of([*labels, *figures], rows, range(len(labels), len(labels) + len(figures)))


def table_of(headings: Iterable[str], rows: Iterable[Iterable[Any]], figures: Container[int]) -> Table:
    """`figures` are the places of the columns that hold some."""
    table = Table(box=box.SIMPLE_HEAD)
    for place, heading in enumerate(headings):
        table.add_column(plain(heading), overflow="fold", justify="right" if place in figures else "left")
    for row in rows:
        table.add_row(*row)
    return table


def _triple_cells(triple: Mapping[str, Any]) -> tuple[Text | str, ...]:
    subject, object_ = (_typed(triple[role], triple[f"{role}_type"]) for role in ("subject", "object"))
    return subject, plain(triple["predicate"], "cyan"), object_, f"{triple['score']:.2f}"


def _typed(name: str, entity_type: str) -> Text:
    return Text.assemble(plain(name, "bold"), " ", plain(entity_type, "dim"))


def plain(text: str, style: str = "") -> Text:
    """Users' text stays text: it is never markup, and sends the terminal no control codes."""
    return Text("".join(character if character.isprintable() else " " for character in text), style)
