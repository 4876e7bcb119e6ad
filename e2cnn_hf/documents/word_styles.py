"""What a Word document's paragraph styles make of a paragraph."""

from collections.abc import Mapping
from dataclasses import dataclass

from .pieces import Kind
from .word_package import Listener, attribute, number_in

# Word stores its own styles under their English names, in any language.
_KINDS: dict[str, Kind] = {"title": "heading", "toc": "row", "caption": "caption", "footnote text": "footnote"}
_BODY_TEXT_OUTLINE = 9
_LONGEST_ANCESTRY = 20


@dataclass
class Style:
    """`outline` is the outline level, from 0."""

    name: str = ""
    based_on: str = ""
    outline: int | None = None


class Styles(Listener):
    """Receives the events of `styles.xml`."""

    def __init__(self) -> None:
        self._styles: dict[str, Style] = {}
        self._open = Style()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        value = attribute(attributes)
        if tag == "style":
            self._open = self._styles[attribute(attributes, "styleId")] = Style()
        elif tag == "name":
            self._open.name = value.lower()
        elif tag == "basedOn":
            self._open.based_on = value
        elif tag == "outlineLvl":
            self._open.outline = number_in(attributes)

    def kind_and_rank(self, own: Style) -> tuple[Kind, int | None]:
        """Of a paragraph with these settings of its own."""
        style: Style | None = own
        for _ in range(_LONGEST_ANCESTRY):
            if style is None or (style.outline or 0) >= _BODY_TEXT_OUTLINE:
                break
            family, number = style.name.rstrip("123456789 "), style.name[-1:]
            if family == "heading" and number.isdecimal():
                return "heading", int(number)
            if family in _KINDS:
                return _KINDS[family], None
            if style.outline is not None:
                return "heading", style.outline + 1
            style = self._styles.get(style.based_on)
        return "paragraph", None
