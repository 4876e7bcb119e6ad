"""The code that runs a model where this package is absent."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..text.simplifying import simplified
from .container import write_container_files

if TYPE_CHECKING:  # transformers fetches only the files that a model's code names, and saving it again needs all.
    from .server import build_server  # noqa: F401
    from .triple_extraction import TripleExtractionPipeline  # noqa: F401

_ENTRY_MODULES = ("triple_extraction", "server")
_SHARED_FOLDERS = ("inference", "text")
_SHARED_IMPORT = re.compile(rf"^from \.\.(?:{'|'.join(_SHARED_FOLDERS)})\.", re.MULTILINE)
_SIBLING_IMPORT = re.compile(r"^from \.(\w+) import", re.MULTILINE)
_HAN_BLOCKS = (range(0x3400, 0xA000), range(0x20000, 0x323B0))
_SIMPLIFYING = '''"""Traditional characters as simplified ones, as OpenCC (Apache-2.0) converts them."""

_FORMS = str.maketrans({traditional!r}, {simplified!r})


def simplified(character: str) -> str:
    return character.translate(_FORMS)
'''


def write_code(folder: Path) -> None:
    """Remote code must be flat, so what the model needs of `inference` and `text` is put beside it."""
    sources: dict[str, str] = {}
    waiting = list(_ENTRY_MODULES)
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _SHARED_IMPORT.sub("from .", _source_of(name))
            waiting += _SIBLING_IMPORT.findall(sources[name])
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8", newline="\n")
    write_container_files(folder)


def _source_of(module: str) -> str:
    if module == "simplifying":  # As a table, so that a model needs nothing but torch and transformers.
        forms = {old: new for block in _HAN_BLOCKS for old in map(chr, block) if (new := simplified(old)) != old}
        return _SIMPLIFYING.format(traditional="".join(forms), simplified="".join(forms.values()))
    own = Path(__file__).parent
    paths = (folder / f"{module}.py" for folder in (own, *map(own.with_name, _SHARED_FOLDERS)))
    return next(filter(Path.exists, paths)).read_text(encoding="utf-8")
