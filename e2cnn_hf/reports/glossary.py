"""The short names that a report defines: in its glossary (释义), and in passing (以下简称…)."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..text.names import is_full_name, leading_full_name, name_key, tidy
from .lines import Line

LONGEST_SHORT_NAME = 20
_MEANS = re.compile(r"(?<!\S)是?指(?:[:：]|(?!\S))|(?:(?<=[”」])|[:：]\s?)是?指(?![标数导引定出令])")
_BETWEEN_NAMES = re.compile(r"[、/╱／；;，“”\"「」]|或者?|(?<=[”\"」])[和及与]|以下简称|简称")
# What may follow a full name without making the entry mean something else.
_REMARK = re.compile(r"(?:[(（][^)）]*[)）]?)?+(?:$|[，,。；;]|[及和]?其?(?:前身|下属|附属|所属|(?:全资|控股)?子公司))")
_INLINE = re.compile(
    r"[(（](?:[^()（）]{0,30}?[，,；;])?\s?(?:(?:以下|下文|后)?(?:简称|下称|称)为?\s?[:：]?|(?=[“\"「]))"
    r"(?P<names>[^()（）]{1,60})[)）]"
)
_NAME_RUN = re.compile(r"(?:[^\W_]|[&·]|[(（][^\W_]{1,8}[)）]){1,50}$")
_BEFORE_A_NAME = re.compile(
    "公司|股东|控制人|关联方|企业|集团|本行|收购|持有|设立|成立|转让|受让|出售|增资|投资|委托|通过|收到|审计了|聘请|前身|更名|"
    "购买|原名|符合|第三方|引入|合并|联合|旗下|下属|所属|原告|被告|申请人|包括|以及|根据|同意|批准|吸收|[与和及由向为系是对将的了在于经从给以即因让诉日月年]"
)
# Most registered names start with a place.
_PLACE = re.compile(
    "(?<![(（])(?:中国|北京|上海|天津|重庆|深圳|广州|杭州|宁波|南京|苏州|武汉|成都|西安|青岛|厦门|大连|香港|河北|山西|辽宁|吉林|黑龙江|"
    "江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|陕西|甘肃|青海|内蒙古|广西|西藏|宁夏|新疆)"
)
_CUES_INSIDE_NAMES = ("企业", "集团", "投资", "联合", *"和为及向经以日月年在于")


def short_names(lines: Sequence[Line], sentences: Iterable[str]) -> dict[str, str]:
    """Each short name with its full name. The glossary overrules the text. A name defined two ways means neither."""
    in_glossary = _unambiguous(_glossary_entries([line.text for line in lines]))
    in_passing = (entry for sentence in sentences for entry in _inline_entries(tidy(sentence)))
    defined = {name_key(short) for short in in_glossary}
    return {s: full for s, full in _unambiguous(in_passing).items() if name_key(s) not in defined} | in_glossary


def _unambiguous(entries: Iterable[tuple[str, str]]) -> dict[str, str]:
    meanings: dict[str, list[str]] = {}
    for short, full in entries:
        if name_key(short) != name_key(full):
            meanings.setdefault(short, []).append(full)
    # Readings that differ only in how far back the name reaches are one name.
    shortest = {short: min(names, key=len) for short, names in meanings.items()}
    return {s: full for s, full in shortest.items() if all(name_key(n).endswith(name_key(full)) for n in meanings[s])}


def _glossary_entries(lines: list[str]) -> Iterator[tuple[str, str]]:
    """An entry's three cells may share a line, or each wrap over several."""
    marks = [(index, match) for index, line in enumerate(lines) if (match := _MEANS.search(line))]
    free_from = 0  # the first line that the previous entry has not used
    for number, (index, mark) in enumerate(marks):
        before = [*lines[max(free_from, index - 3) : index], lines[index][: mark.start()].strip()]
        end = len(lines)
        if number + 1 < len(marks):
            next_index, next_mark = marks[number + 1]
            end = max(next_index - (next_mark.start() == 0), index + 1)
        after = [lines[index][mark.end() :].strip(), *lines[index + 1 : min(end, index + 4)]]
        before, after = ([cell for cell in side if cell] for side in (before, after))
        if not before or not after:
            continue
        full, used = _full_name_from(after)
        free_from = index + used + (not lines[index][mark.end() :].strip())
        if full and not (is_full_name(before[-1]) and len(before[-1]) > len(full)):
            yield from ((short, full) for short in _listed(_short_cell(before)))
        elif full := _full_name_up_to(before):
            yield from ((short, full) for short in _listed(after[0]))


def _full_name_from(lines: list[str]) -> tuple[str | None, int]:
    """The full name that a cell consists of, and how many of `lines` it takes."""
    if is_full_name(lines[0]) and lines[0].isascii():
        return tidy(lines[0]), 1
    for count in range(1, len(lines) + 1):
        text = "".join("".join(lines[:count]).split())
        if name := leading_full_name(text):
            # A short first line is a whole cell, and does not wrap.
            fits = _REMARK.match(text[len(name) :]) and (count == 1 or len(lines[0]) >= 10)
            return (name if fits else None), (count if fits else 1)
    return None, 1


def _full_name_up_to(lines: list[str]) -> str | None:
    wraps = len(lines) > 1 and len(lines[-1]) < 8 <= len(lines[-2])
    name = tidy("".join(lines[-2:]) if wraps else lines[-1])
    return name if is_full_name(name) else None


def _short_cell(lines: list[str]) -> str:
    """A list of short names wraps in its narrow column, even within a name."""
    cell = lines[-1]
    for line in reversed(lines[:-1]):
        if len(line) > LONGEST_SHORT_NAME or not re.search("[、/╱]", line) or re.search("[，。：]", line):
            break
        cell = line + cell
    return cell


def _listed(cell: str) -> list[str]:
    names = (tidy(name).strip(":：'‘’") for name in _BETWEEN_NAMES.split(cell))
    return [name for name in names if 2 <= len(name) <= LONGEST_SHORT_NAME and not re.search("[。：《》]", name)]


def _inline_entries(sentence: str) -> Iterator[tuple[str, str]]:
    for match in _INLINE.finditer(sentence):
        run = _NAME_RUN.search(sentence[max(match.start() - 50, 0) : match.start()])
        # After a comma comes a remark, and after 统称 a name for several companies.
        names = re.split('[，,；;](?![“"])|统称|合称', match["names"])[0]
        quoted = re.findall('[“"「]([^“”"「」]+)[”"」]', names)
        if run and (shorts := _listed("、".join(quoted) or names)) and (full := _name_ending(run[0], shorts)):
            yield from ((short, full) for short in shorts)


def _name_ending(words: str, shorts: list[str]) -> str | None:
    """The full name at the end of `words`. Chinese has no spaces, so the word before it shows where it starts."""
    # The name reaches back at least to where its short form begins.
    anchors = [at for short in shorts if "公司" not in short[:3] and (at := words.rfind(short[:2], 0, -4)) >= 0]
    reach = min(anchors, default=len(words) - 8)
    cues = [cue for cue in _BEFORE_A_NAME.finditer(words) if cue.end() <= reach]
    cues = [cue for cue in cues if anchors or cue[0] not in _CUES_INSIDE_NAMES or cue.start() == 0]
    start = cues[-1].end() if cues else 0
    place = _PLACE.search(words, start)
    # Without an anchor, a place just after the start may be the second word of the name.
    if place and place.start() <= reach and (anchors or place.start() > start + 4):
        start = place.start()
    name = words[start:]
    return name if is_full_name(name) and leading_full_name(name) == name else None
