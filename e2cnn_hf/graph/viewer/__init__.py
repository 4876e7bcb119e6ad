"""`index.html`: the graph, its evidence and the code that shows them, in one file that needs no network."""

import re
import zlib
from base64 import b64encode
from pathlib import Path

from ..store.database import as_json
from ..views.selection import Selection
from .page_data import page_data

_HERE = Path(__file__).parent
_STYLES = "page tables charts".split()
# They share one scope, and each uses those before it.
_SCRIPTS = """
    graph chinese words elements address cells evidence exporting tables filters facts
    shapes tiers ownership neighbourhood links_chart links profile party start search app
""".split()


def write_viewer(selection: Selection, path: Path) -> None:
    parts = {
        "style": _joined(_STYLES, "css"),
        "script": _joined(_SCRIPTS, "js"),
        "data": _compressed(page_data(selection)),
    }
    page = (_HERE / "page.html").read_text(encoding="utf-8")
    path.write_text(re.sub(r"\{\{ (\w+) \}\}", lambda match: parts[match[1]], page), encoding="utf-8", newline="\n")


def _compressed(data: dict[str, object]) -> str:
    """A browser inflates this sooner than it would read the JSON, and no name can end the element that holds it."""
    return b64encode(zlib.compress(as_json(data).encode())).decode()


def _joined(names: list[str], extension: str) -> str:
    return "\n".join((_HERE / f"{name}.{extension}").read_text(encoding="utf-8") for name in names)
