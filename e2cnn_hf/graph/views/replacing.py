"""Puts new views in the place of old ones, so that a folder never holds some of each."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from .writers import check_is_free

_STAGING = ".views-"
_OLD, _NEW = "old", "new"
# Names the views that a stopped run may have put in place, although its store does not know of them.
_PLACED = "placed"


def left_by_stopped_runs(folder: Path) -> list[Path]:
    return list(folder.glob(f"{_STAGING}*"))


@contextmanager
def views_replaced(
    folder: Path, own: Sequence[str], wanted: Sequence[str], write: Callable[[Path], None]
) -> Iterator[None]:
    """All old views go before the first new one comes, so a kill can leave some missing, but none that disagree.

    If anything fails, also within the block, the old ones are put back.
    """
    stopped = left_by_stopped_runs(folder)
    placed = (name for path in stopped if (path / _PLACED).exists() for name in (path / _PLACED).read_text().split())
    own = list(dict.fromkeys([*own, *placed]))
    check_is_free(folder, wanted, own)
    staging = Path(mkdtemp(prefix=_STAGING, dir=folder))
    with ExitStack() as undoing:
        undoing.callback(shutil.rmtree, staging)
        for name in (_OLD, _NEW):
            (staging / name).mkdir()
        write(staging / _NEW)
        (staging / _PLACED).write_text(" ".join(wanted))
        for name in (name for name in own if (folder / name).exists()):
            _move(folder / name, staging / _OLD / name, undoing)
        for name in wanted:
            _move(staging / _NEW / name, folder / name, undoing)
        yield
        undoing.pop_all()
    for path in (*stopped, staging):
        shutil.rmtree(path, ignore_errors=True)


def _move(path: Path, target: Path, undoing: ExitStack) -> None:
    try:
        path.replace(target)
    except PermissionError as error:
        message = f"{path} cannot be replaced. If Excel has it open, close it and repeat the command. Nothing is lost."
        raise PermissionError(message) from error
    undoing.callback(target.replace, path)
