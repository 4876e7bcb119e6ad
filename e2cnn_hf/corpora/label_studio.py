"""A task of Label Studio's JSON export."""

from collections.abc import Mapping
from typing import Any

from ..text.folding import fold
from .checks import listed, require, with_issuer
from .problems import Problems
from .record_builder import RecordBuilder, Span
from .records import Record


def label_studio_record(task: Mapping[str, Any], place: str, problems: Problems) -> Record | None:
    """`None` for a task that nobody has annotated: its text may well state facts."""
    place += f" (task {task['id']})" if "id" in task else ""
    for annotation in listed(task, "annotations"):
        require(annotation, ("result",), "a Label Studio annotation")
    annotations = [annotation for annotation in listed(task, "annotations") if not annotation.get("was_cancelled")]
    if not annotations:
        problems.add("Tasks that are skipped or not yet annotated (left out)", place)
        return None
    if len(annotations) > 1:
        problems.add("Tasks with several annotations (the ground truth is read, or else the latest)", place)
    chosen = max(annotations, key=lambda each: (bool(each.get("ground_truth")), str(each.get("updated_at") or "")))
    results = listed(chosen, "result")
    for result in results:
        require(result, ("type",), "a Label Studio result")

    builder = RecordBuilder(_text(task["data"], results), place, problems)
    spans: dict[str, Span | None] = {}
    for result in results:
        value = result.get("value")
        if result["type"] == "labels" and isinstance(value, Mapping) and (labels := listed(value, "labels")):
            name = _name(value, builder.text)
            spans[str(result.get("id"))] = builder.span(value.get("start"), value.get("end"), labels[0], name)
            if len(labels) > 1:
                problems.add("Entities with several types (the first is read)", place, str(name))
        elif result["type"] != "relation":
            problems.add("Results that are neither labelled spans nor relations (left out)", place, str(result["type"]))
    for relation in (result for result in results if result["type"] == "relation"):
        first, second = (spans.get(str(relation.get(end))) for end in ("from_id", "to_id"))
        if not relation.get("labels"):
            problems.add("Relations without a label (left out)", place)
        for label in listed(relation, "labels"):
            if relation.get("direction") != "left":
                builder.link(first, label, second)
            if relation.get("direction") in ("left", "bi"):
                builder.link(second, label, first)
    return with_issuer(builder.record(), task["data"])


def _name(value: Mapping[str, Any], text: str) -> str | None:
    """Label Studio writes a line break in a name as a backslash and an n."""
    if not isinstance(name := value.get("text"), str):
        return None
    return name if name in text else name.replace("\\n", "\n")


def _text(data: Any, results: list[Mapping[str, Any]]) -> str:
    """The export does not say which of a task's fields was shown for labelling."""
    fields = data.items() if isinstance(data, Mapping) else ()
    texts = {key: value for key, value in fields if isinstance(value, str)}
    values = [result["value"] for result in results if isinstance(result.get("value"), Mapping)]
    if not texts:
        raise ValueError("the task's data holds no text.")

    def merit(key: str) -> tuple[int, bool, int]:
        names_held = sum(fold(_name(value, texts[key]) or "") in folded[key] for value in values)
        return names_held, key == "text", len(texts[key])

    folded = {key: fold(text) for key, text in texts.items()}
    return texts[max(texts, key=merit)]
