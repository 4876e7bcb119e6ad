"""The files that a run is given, each known by its content."""

import hashlib
import logging
import os
from dataclasses import dataclass, replace

from ..documents.sources import Source

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class File:
    """`content` is a digest of its bytes. `origins` are those of its path, and of each identical copy's."""

    document: str
    source: Source
    content: str
    origins: tuple[str, ...]


def distinct_files(documents: dict[str, Source], failures: list[str]) -> list[File]:
    files: dict[str, File] = {}
    for document, source in documents.items():
        try:
            content = digest_of(source.read_bytes())
        except (OSError, ValueError) as error:
            failures.append(failure_of(source, error))
            continue
        origin = digest_of(os.fsencode(f"{os.path.realpath(source.path)}/{source.member}"))
        file = files.get(content, File(document, source, content, ()))
        if file.origins:
            logger.info("%s is a copy of %s, and counts once.", source, file.source)
        files[content] = replace(file, origins=(*file.origins, origin))
    return list(files.values())


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def failure_of(source: Source, error: Exception) -> str:
    message = f"{source}: {error.strerror}." if isinstance(error, OSError) else str(error)
    logger.error("%s", message)
    return message
