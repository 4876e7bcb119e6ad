"""Opens zip archives, which Word documents also are, without trusting them."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..files import decode

# What zipfile raises for the ways in which a file can be damaged.
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OverflowError)
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800


@contextmanager
def damage_reported(message: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise ValueError(message) from None


def open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    """Read it with a size: only then does zipfile unpack no more than the member declares."""
    if member.flag_bits & _IS_ENCRYPTED:
        raise ValueError("it is encrypted. Unpack it with its password first.")
    # Other methods unpack without a bound.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is packed by an unusual method. Unpack it first.")
    if member.header_offset < 0:
        raise BadZipFile
    return archive.open(member)


def member_names(members: Sequence[ZipInfo]) -> list[str]:
    """Windows writes them in the system's encoding, such as GBK, without saying so."""
    names = [member.filename for member in members]
    unmarked = [index for index, member in enumerate(members) if not member.flag_bits & _HAS_UTF8_NAME]
    # All at once, since one name is too short to show its encoding. zipfile has read them as code page 437.
    try:
        decoded = decode("\n".join(names[index].replace("\n", "") for index in unmarked).encode("cp437"), "names")
    except ValueError:  # The members can be read under any name.
        decoded = ""
    for index, name in zip(unmarked, decoded.split("\n") if decoded else (), strict=False):
        names[index] = name
    return [name.replace("\\", "/") for name in names]
