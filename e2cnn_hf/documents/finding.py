"""The documents that a user names, each under a name that holds no more of its path than tells it apart."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import formats
from .cleaning import visible
from .sources import Source, members_of

# Hidden files, Word's lock files, and what macOS adds to an archive.
_HIDDEN = (".", "~$", "__MACOSX")


@dataclass
class Found:
    """`sources` include documents of a kind that is not read. Each of `failures` names a path that gives none."""

    sources: list[Source] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def find_documents(paths: Iterable[Path], is_output: Callable[[Path], bool]) -> tuple[dict[str, Source], list[str]]:
    """The documents by name, each once, and the failures."""
    sources: dict[Source, Source] = {}
    failures = []
    for path in paths:
        found = documents_in(path, is_output)
        sources |= {replace(source, path=Path(os.path.realpath(source.path))): source for source in found.sources}
        failures += found.failures
    return dict(sorted(_named(list(sources.values())), key=lambda pair: pair[0])), failures


def documents_in(path: Path, is_output: Callable[[Path], bool] = lambda path: False) -> Found:
    """A file itself, or the documents in an archive or a folder. `is_output` tells files that this program wrote."""
    if not path.exists():
        return Found(failures=[f"{path}: there is no such file or folder."])
    if not path.is_dir():
        return _in_archive(path) if path.suffix.lower() in formats.ARCHIVE else Found([Source(path)])
    found = Found()
    for file in sorted(_files_below(path, found.failures)):
        if Source(file).looks_like_a_document() and not is_output(file):
            within = documents_in(file)
            found.sources += within.sources
            found.failures += within.failures
    return found if found.sources or found.failures else _nothing_in(path, "folder")


def _in_archive(path: Path) -> Found:
    try:
        members = members_of(path)
    except ValueError as error:
        return Found(failures=[str(error)])
    except OSError as error:
        return Found(failures=[f"{path}: {error.strerror}."])
    sources = [source for source in members if not _is_hidden(source.member) and source.looks_like_a_document()]
    return Found(sorted(sources, key=str)) if sources else _nothing_in(path, "archive")


def _is_hidden(member: str) -> bool:
    return any(part.startswith(_HIDDEN) for part in member.split("/") if part not in (".", ".."))


def _nothing_in(path: Path, container: str) -> Found:
    return Found(failures=[f"{path}: this {container} holds no PDF, Word, HTML, Markdown or text file."])


def _files_below(folder: Path, failures: list[str]) -> Iterator[Path]:
    def report(error: OSError) -> None:
        failures.append(f"{error.filename}: {error.strerror}.")

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:  # through a link
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        files = (Path(parent, name) for name in names if not _is_hidden(name))
        # A dead link is named later. A pipe or a device would never end.
        yield from (file for file in files if file.is_file() or not file.exists())


def _named(sources: list[Source]) -> Iterator[tuple[str, Source]]:
    def name_of(source: Source, depth: int) -> str:
        return visible("/".join(filter(None, [*source.path.absolute().parts[-depth:], source.member])))

    depths = dict.fromkeys(sources, 1)
    while True:
        names = {source: name_of(source, depth) for source, depth in depths.items()}
        counts = Counter(names.values())
        clashing = [source for source, name in names.items() if counts[name] > 1]
        if not (longer := [source for source in clashing if depths[source] < len(source.path.absolute().parts)]):
            break
        depths |= {source: depths[source] + 1 for source in longer}
    # Names that are not valid text can be alike to the root, and an archive may hold one name twice.
    names |= {source: f"{name_of(source, 1)} ({number})" for number, source in enumerate(sorted(clashing, key=str), 1)}
    return ((name, source) for source, name in names.items())
