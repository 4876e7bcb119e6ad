"""The XML parts of a Word document, as streams of events. A tree of them would take ten times their size."""

import re
from collections.abc import Mapping
from functools import lru_cache
from posixpath import dirname, join
from zipfile import BadZipFile, ZipFile

from lxml import etree

from .archives import open_member
from .limits import MAX_MARKUP_BYTES, MEGABYTE, Budget, check_bytes, check_depth

# Word's own, in the usual and the strict format, and that of alternative content.
_NAMESPACES = ("wordprocessingml/2006/main", "wordprocessingml/main", "compatibility/2006")
_MARGIN_PART = re.compile(r"(?:^|/)(?:header|footer)\d*\.xml$")


class Listener:
    """A tag comes without its namespace, and is empty if that is a foreign one."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def data(self, text: str) -> None:
        pass


def attribute(attributes: Mapping[str, str], name: str = "val") -> str:
    """In whichever namespace. Empty if there is none."""
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")


def number_in(attributes: Mapping[str, str]) -> int | None:
    return int(value) if (value := attribute(attributes)).isdecimal() else None


class Package:
    """Only the parts that hold text are opened, so a relationship to a missing image does no harm."""

    def __init__(self, archive: ZipFile, budget: Budget) -> None:
        self._archive, self._budget = archive, budget
        self._parts = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
        self._unpacked = 0
        self.main = self._main_part()
        self.styles = join(dirname(self.main), "styles.xml")
        self.margins = sorted(filter(_MARGIN_PART.search, self._parts))

    def read(self, part: str, listener: Listener) -> None:
        """A part that is missing has no events."""
        if member := self._parts.get(part):
            self._unpacked += member.file_size
            check_bytes(self._unpacked, MAX_MARKUP_BYTES, "unpacks to")
            parser = etree.XMLParser(target=_Events(listener, self._budget), resolve_entities=False)
            try:
                with open_member(self._archive, member) as file:
                    while chunk := file.read(MEGABYTE):
                        parser.feed(chunk)
                parser.close()
            except etree.XMLSyntaxError:
                raise BadZipFile from None

    def _main_part(self) -> str:
        self.read("_rels/.rels", relationships := _Relationships())
        for part in (relationships.main, "word/document.xml"):
            if part in self._parts:
                return part
        raise BadZipFile


class _Relationships(Listener):
    main = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if attributes.get("Type", "").endswith("/officeDocument"):
            self.main = attributes.get("Target", "").lstrip("/").lower()


class _Events:
    """The parser's target."""

    def __init__(self, listener: Listener, budget: Budget) -> None:
        self._listener, self._budget, self._depth = listener, budget, 0
        self.data = listener.data

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._budget.elements.spend()
        self._depth += 1
        check_depth(self._depth)
        self._listener.start(_own_name(tag), attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._listener.end(_own_name(tag))

    def doctype(self, *declaration: str) -> None:
        raise BadZipFile  # Word writes none, and its entities could expand.

    def close(self) -> None:
        pass


@lru_cache(maxsize=1024)
def _own_name(tag: str) -> str:
    namespace, _, name = tag.rpartition("}")
    return name if namespace.endswith(_NAMESPACES) else ""
