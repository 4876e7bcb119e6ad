"""How much one document may hold. Readers count as they go, so that they stop before the memory is spent."""

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
# HTML and Markdown may embed their images, and a Word document's XML is mostly formatting.
MAX_MARKUP_BYTES = 100 * MEGABYTE
# Ten times the longest annual reports.
MAX_CHARACTERS = 5_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_LINES = 500_000
MAX_ELEMENTS = 5_000_000
MAX_CELLS = 500_000
MAX_COLUMNS = 1000
MAX_NESTED_TABLES = 50
MAX_DEPTH = 10_000


def check_bytes(size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise ValueError(f"it {verb} over {limit / MEGABYTE:.0f} MB. Split it.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"its elements are nested over {MAX_DEPTH:,} deep. Save it as text.")


class Allowance:
    """Counts one kind of thing, up to its limit."""

    def __init__(self, limit: int, things: str) -> None:
        self._limit, self._things, self._spent = limit, things, 0

    def spend(self, count: int = 1) -> None:
        self._spent += count
        if self._spent > self._limit:
            raise ValueError(f"it has over {self._limit:,} {self._things}. Split it.")


class Budget:
    """What is left to one document."""

    def __init__(self) -> None:
        self.characters = Allowance(MAX_CHARACTERS, "characters")
        self.lines = Allowance(MAX_LINES, "lines")
        self.elements = Allowance(MAX_ELEMENTS, "elements")
        self.cells = Allowance(MAX_CELLS, "table cells")
