"""The short names that a report defines: in its glossary (释义), and in passing (以下简称…)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..documents.document import Document, Heading, Paragraph, Table
from ..documents.headings import numbering_level, without_numbering
from ..text.folding import fold
from ..text.names import (
    LONGEST_FULL_NAME,
    LONGEST_SHORT_NAME,
    any_of,
    fold_in_place,
    is_full_name,
    is_issuer_word,
    leading_full_name,
    listed_names,
    name_key,
    tidy,
    trailing_full_name,
)

# 指 sets a term off from its meaning, unless it begins a word such as 指标.
MEANS = re.compile(r"(?<!\S)[是系]?指(?:[:：]|(?!\S))|(?:(?<=[”」])|[:：]\s?)[是系]?指(?![标数导引定出令標數導])")
# A table may do without 指, if its heading or its header says what it is.
_GLOSSARY_HEADING = re.compile(any_of("释义 定义 词汇 简称"))
_NEAREST_HEADINGS = 2
_TERM_COLUMNS = "简称 公司简称 子公司简称 企业简称 释义项 释义项目 词语"
_MEANING_COLUMNS = "全称 公司全称 子公司全称 企业全称 公司名称 子公司名称 释义 释义内容 含义"

# After a name, these leave the entry meaning that company: …有限公司及其子公司.
_WITH_ITS_OWN = "前身 下属 附属 所属 子公司 分公司 分支机构 全资 控股子公司 合并报表 并表"
_BRACKETED = "(?:（(?:[^（）]|（[^（）]*）)*+）?)*+"
_REMARK = re.compile(rf"\*?{_BRACKETED}\*? ?(?:$|[，。；]|--|(?:及/或|连同|[及和与或])?其?{any_of(_WITH_ITS_OWN)})")
# Before a name, so do these: 本公司控股股东…有限公司.
_ROLE = re.compile(rf"{any_of('本 公司 行 发行人 的 之 全资 控股 参股 子公司 孙公司 股东 前身')}{{2,}}+，?")

# A renamed company goes by its present name.
_NOW_CALLED = re.compile(f'[，（]现已?{any_of("更名为 变更为 名为 名 称")}：?"?')

# In flattened text, a cell wraps over no more lines than this.
_MOST_LINES = 4
# A shorter line is a whole cell, and does not wrap.
_SHORTEST_WRAPPED_LINE = 10
_LIST_MARK = re.compile("[、/╱]")
_PROSE_MARK = re.compile("[，。：]")
# Entries that share a line are parted by a full stop, or each starts with its quoted term.
_QUOTED_TERMS = "(?:[“「][^“”「」]{1,30}[”」][、/╱或和及]?){1,6}"
_NEXT_ENTRY = re.compile(f"(?<=[。；])|(?<![”」、/╱或和及])(?={_QUOTED_TERMS} ?指)")

_BRACKETS = re.compile(r"[(（]([^()（）]{2,90})[)）]")
_CALLED = f"{any_of('以下 下文 本文 本报告 本报告中 中文 下 后')}?{any_of('简称 称 缩写')}{any_of('为 之为 作')}? ?：?"
_HEREINAFTER = re.compile(f'(?:^|[，；]) ?(?:{_CALLED}|(?="))(?P<names>.+)')
# After a comma comes a remark, and after 统称 a name for several companies.
_END_OF_NAMES = re.compile('[，；](?!")|统称|合称|连同|$')
_QUOTED = re.compile('[“”"「『]([^“”"「」『』]+)[“”"」』]')


class Definition(NamedTuple):
    """`lead` is what stands before the full name, and `term` and `meaning` all that a glossary says of it."""

    short: str
    full: str
    lead: str = ""
    term: str = ""
    meaning: str = ""


@dataclass
class Definitions:
    in_glossary: list[Definition]
    in_passing: list[Definition]

    @classmethod
    def of(cls, document: Document) -> "Definitions":
        tables = (block for block in document.blocks if isinstance(block, Table))
        listed = [entry for table in tables for entry in _table_entries(table)]
        listed += _flattened_entries([line for block in document.blocks for line in _printed_lines(block)])
        return cls(listed, [entry for text in _texts(document) for entry in _entries_in_passing(text)])

    def short_names(self, issuer: str | None) -> dict[str, str]:
        """Each with its full name. The glossary overrules the text, and a name defined two ways means neither."""
        listed = _unambiguous(self.in_glossary)
        taken = set(map(name_key, listed))
        # A shareholder's undertaking, quoted in the report, also says 本公司.
        others = (
            entry
            for entry in self.in_passing
            if name_key(entry.short) not in taken
            and (not is_issuer_word(entry.short) or name_key(entry.full) == name_key(issuer or ""))
        )
        return _unambiguous(others) | listed


def _unambiguous(entries: Iterable[Definition]) -> dict[str, str]:
    meanings: dict[str, list[str]] = {}
    for entry in entries:
        if name_key(entry.short) != name_key(entry.full):
            meanings.setdefault(entry.short, []).append(entry.full)
    # Readings that differ only in how far back the name reaches are one name.
    shortest = {short: min(names, key=len) for short, names in meanings.items()}
    return {
        short: full
        for short, full in shortest.items()
        if all(name_key(name).endswith(name_key(full)) for name in meanings[short])
    }


def _entries(term: str, meaning: str) -> list[Definition]:
    """Some glossaries put the full name first."""
    term, full = without_numbering(term), _company_meant(meaning)
    if is_full_name(term) and len(tidy(term)) > len(full or ""):
        shorts = [] if _PROSE_MARK.search(meaning) else listed_names(meaning)
        return [Definition(short, tidy(term)) for short in shorts if len(short) < len(tidy(term))]
    return [Definition(short, full, term=term, meaning=meaning) for short in _short_names(term)] if full else []


def _company_meant(meaning: str) -> str | None:
    """The full name, if the meaning is that company and not, say, a stake in it."""
    meaning = tidy(meaning)
    folded = fold_in_place(meaning)
    start = role.end() if (role := _ROLE.match(folded)) else 0
    name = leading_full_name(meaning[start:])
    if not name or not _REMARK.match(folded, start + len(name)):
        return None
    renaming = _NOW_CALLED.match(folded, start + len(name))
    return (renaming and leading_full_name(meaning[renaming.end() :])) or name


def _table_entries(table: Table) -> Iterator[Definition]:
    header = [cell.text for cell in table.cells if cell.row == 0]
    has_marks = any(cell.text.startswith(("指", "是指")) for cell in table.cells)
    is_titled = any(_GLOSSARY_HEADING.search(fold(heading)) for heading in table.headings[-_NEAREST_HEADINGS:])
    if not (has_marks or is_titled or _column(header, _TERM_COLUMNS) is not None):
        return
    rows = table.rows
    term_column, meaning_column = (_column(rows[0], names) for names in (_TERM_COLUMNS, _MEANING_COLUMNS))
    for row in rows:
        cells = list(dict.fromkeys(filter(None, row)))
        if marked := _around_mark(cells):
            yield from _entries(*marked)
        elif term_column is not None and meaning_column is not None:
            yield from _entries(row[term_column], row[meaning_column])
        elif is_titled and len(cells) == 2 and not fold(cells[0]).endswith(("名称", "全称")):  # That is a form's label.
            yield from _entries(*cells)


def _column(header: Sequence[str], names: str) -> int | None:
    return next((column for column, text in enumerate(header) if fold(text) in names.split()), None)


def _around_mark(cells: Sequence[str]) -> tuple[str, str] | None:
    """The term and the meaning of a row in which 指 has a cell of its own, or starts the meaning's."""
    for index, (term, cell) in enumerate(pairwise(cells)):
        if cell.startswith(("指", "是指")):
            return term, cell.partition("指")[2].lstrip(":： ") or "".join(cells[index + 2 :][:1])
    return None


def _printed_lines(block: Heading | Paragraph | Table) -> list[str]:
    """Where a glossary was flattened, its cells are lines, which may have been joined as if they were prose."""
    if isinstance(block, Table):
        return []
    ends = [place.offset for place in block.breaks] if isinstance(block, Paragraph) else []
    lines = (block.text[start:end] for start, end in pairwise([0, *ends, len(block.text)]))
    entries = (entry.strip() for line in lines for entry in (_NEXT_ENTRY.split(line) if "指" in line else [line]))
    return list(filter(None, entries))


def _flattened_entries(lines: Sequence[str]) -> Iterator[Definition]:
    """An entry's three cells may share a line, or each wrap over several."""
    marks = [(index, mark) for index, line in enumerate(lines) if "指" in line and (mark := MEANS.search(line))]
    # The first line of the next entry's term, at the latest.
    limits = [index if mark.start() else index - 1 for index, mark in marks[1:]]
    unused = 0
    for (index, mark), limit in zip(marks, [*limits, len(lines)], strict=False):
        before, after = lines[index][: mark.start()].strip(), lines[index][mark.end() :].strip()
        above = lines[max(unused, index - _MOST_LINES + 1) : index]
        below = lines[index + 1 : min(limit, index + 1 + _MOST_LINES)]
        meaning = _meaning_lines([after, *below] if after else below)
        unused = index + len(meaning) + (not after)
        yield from _entries(_term([*above, before] if before else above), " ".join(meaning))


def _meaning_lines(lines: Sequence[str]) -> Sequence[str]:
    """The first line, and those over which a name or a bracket in it wraps."""
    if lines and len(lines[0]) >= _SHORTEST_WRAPPED_LINE:
        for count in range(1, len(lines) + 1):
            folded = fold("".join(lines[:count]))
            if leading_full_name(" ".join(lines[:count])) and folded.count("（") <= folded.count("）"):
                return lines[:count]
    return lines[:1]


def _term(lines: Sequence[str]) -> str:
    """The last line, and those above it from which a list of short names, or a long name, wraps."""
    term = "".join(lines[-1:])
    for line in reversed(lines[:-1]):
        is_list = len(line) <= LONGEST_SHORT_NAME and _LIST_MARK.search(line) and not _PROSE_MARK.search(line)
        is_name = len(line) >= _SHORTEST_WRAPPED_LINE and not is_full_name(term) and is_full_name(line + term)
        if numbering_level(line) or not (is_list or is_name):
            break
        term = line + term
    return term


def _texts(document: Document) -> Iterator[str]:
    for block in document.blocks:
        yield from (cell.text for cell in block.cells) if isinstance(block, Table) else [block.text]


def _entries_in_passing(text: str) -> Iterator[Definition]:
    for brackets in _BRACKETS.finditer(text):
        if shorts := _names_in_brackets(brackets[1]):
            before = text[max(brackets.start() - LONGEST_FULL_NAME, 0) : brackets.start()]
            before = tidy(before.rpartition("\n")[2].rpartition("\t")[2]).rstrip("*")
            if full := trailing_full_name(before, shorts):
                yield from (Definition(short, full, before.removesuffix(full)) for short in shorts)


def _names_in_brackets(words: str) -> list[str]:
    if not re.search('[称稱写寫“”"「『]', words) or not (said := _HEREINAFTER.search(folded := fold_in_place(words))):
        return []
    end = _END_OF_NAMES.search(folded, said.start("names"))
    return _short_names(words[said.start("names") : end.start() if end else None])


def _short_names(words: str) -> list[str]:
    """Where some are quoted, the rest is a remark."""
    return listed_names("、".join(_QUOTED.findall(words)) or words)
