"""Where a document's bytes are: in a file, or in a member of a zip archive."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZipFile

from . import formats
from .archives import damage_reported, member_names, open_member
from .limits import MAX_FILE_BYTES, MEGABYTE, check_bytes

# Reports shrink to a tenth at most. An archive that unpacks to far more, and to much, was made to do harm.
_MAX_GROWTH = 100
_HARMLESS_BYTES = 1024 * MEGABYTE
_BROKEN = "it is broken, or not a zip archive. Download it again."


@dataclass(frozen=True)
class Source:
    """A file, or its `member`, which is at `index` in the archive. `str` gives the name for messages."""

    path: Path
    member: str = ""
    index: int = 0

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name if self.member else self.path.name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read_bytes(self) -> bytes:
        """Raises a ValueError that names it, if it is of a kind that is not read, or too large."""
        limit = formats.byte_limit(self.suffix)
        with named_in_errors(self):
            formats.check_suffix(self.suffix)
            with self._opened() as (file, size):
                check_bytes(size, limit, "unpacks to" if self.member else "is")
                content = file.read(size or limit + 1)  # A pipe has no size.
            check_bytes(len(content), limit)
        return content

    def looks_like_a_document(self) -> bool:
        if self.suffix in formats.KNOWN:
            return True
        try:
            with self._opened() as (file, _):
                return file.read(len(formats.PDF_SIGNATURE)) == formats.PDF_SIGNATURE
        except (OSError, ValueError):
            return False

    @contextmanager
    def _opened(self) -> Iterator[tuple[IO[bytes], int]]:
        """With its size."""
        if not self.member:
            with self.path.open("rb") as file:
                yield file, self.path.stat().st_size
            return
        with damage_reported(_BROKEN):
            archive = _archive_at(self.path)
            member = archive.infolist()[self.index]
            with open_member(archive, member) as packed:
                yield packed, member.file_size


def members_of(path: Path) -> list[Source]:
    """All files in a zip archive."""
    with named_in_errors(path), damage_reported(_BROKEN):
        members = _archive_at(path).infolist()
        # A member that is too large by itself is refused by itself.
        unpacked = sum(member.file_size for member in members if member.file_size <= MAX_FILE_BYTES)
        check_bytes(unpacked, max(_MAX_GROWTH * path.stat().st_size, _HARMLESS_BYTES), "unpacks to")
    return [Source(path, name, index) for index, name in enumerate(member_names(members)) if name[-1:] not in "/"]


@contextmanager
def named_in_errors(name: Source | Path | str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _archive_at(path: Path) -> ZipFile:
    status = path.stat()
    return _open_archive(path.absolute(), (status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(maxsize=1)
def _open_archive(path: Path, version: tuple[int, ...]) -> ZipFile:
    """The last one stays open, or its list of members would be read again for each of them."""
    return ZipFile(path)
