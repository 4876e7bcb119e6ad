"""The reports that a user names, each under a name that holds no more of its path than tells it apart."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..reports.formats import SUFFIXES, reports_in
from ..reports.lines import visible
from .store import FOLDER


def find_documents(paths: Iterable[Path]) -> tuple[dict[str, Path], list[str]]:
    """The reports by name, and a message for each path that gives none."""
    files: dict[Path, Path] = {}
    failures = []
    for path in paths:
        try:
            files |= {file.resolve(): file for file in files_in(path)}
        except FileNotFoundError as error:
            failures.append(str(error))

    depths = dict.fromkeys(files.values(), 1)
    while True:
        names = {file: visible("/".join(file.absolute().parts[-depth:])) for file, depth in depths.items()}
        counts = Counter(names.values())
        clashing = [file for file, name in names.items() if counts[name] > 1]
        if not (longer := [file for file in clashing if depths[file] < len(file.absolute().parts)]):
            break
        depths |= {file: depths[file] + 1 for file in longer}
    # Names that are not valid text can be alike to the root.
    names |= {file: f"{names[file]} ({number})" for number, file in enumerate(sorted(clashing), 1)}
    return dict(sorted((name, file) for file, name in names.items())), failures


def files_in(path: Path) -> list[Path]:
    """A file itself, or the reports in a folder. The viewer of a graph that was written there is not one."""
    if not path.exists():
        raise FileNotFoundError(f"{path}: there is no such file or folder.")
    if not path.is_dir():
        return [path]
    files = [file for file in reports_in(path) if not (file.name == "index.html" and (file.parent / FOLDER).is_dir())]
    if not files:
        raise FileNotFoundError(f"{path}: this folder holds no {', '.join(SUFFIXES)} file.")
    return files
