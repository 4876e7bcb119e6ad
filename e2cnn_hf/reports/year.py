"""The year that a periodic report covers, or else the year in which a filing is dated."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from ..text.names import any_of
from .front_matter import LONGEST_COVER, Entry, FrontMatter

_DIGITS = str.maketrans("〇○◯零oο一二三四五六七八九", "000000123456789")
_DIGIT = r"[\d〇○◯零oο一二三四五六七八九]"
_ONE_YEAR = rf"(?:19|20|一九|二[0〇○◯零oο]){_DIGIT}{{2}}"
# A Hong Kong stock code may look like a year.
_NO_CODE = "(?<!代[号码])(?<!代[号码]：)(?<!code：)"
# A financial year such as 2024/25 counts as the year in which it ends.
_YEAR = rf"{_NO_CODE}(?P<year>{_ONE_YEAR})(?:年?[/╱\-至](?P<end>{_ONE_YEAR}|{_DIGIT}{{2}})(?!\d))?"
_MONTH_AND_DAY = r"年[\d一二三四五六七八九十元]{1,2}月(?:[\d一二三四五六七八九十廿]{0,3}日)?"
_DATE = rf"(?P<year>{_ONE_YEAR})(?:{_MONTH_AND_DAY}|[-./]\d{{1,2}}[-./]\d{{1,2}})"

_PERIODS = """
    年度 半年度 半年 上半年 中期 季度 一季度 三季度 第一季度 第三季度 第1季度 第3季度 第一季 第三季 全年 末期 财政年度
    财年
"""
_REPORT = (
    rf"(?:{any_of(_PERIODS)}(?:报告|业绩(?:报告|公告|公布))"
    rf"|{any_of('年报 半年报 中报 季报 一季报 三季报 annualreport interimreport')})"
)
_YEARLY_REPORT = rf"{any_of('社会责任 可持续发展 环境、社会 esg 内部控制')}\D{{0,12}}报告"
_TITLES = (
    re.compile(rf"{_YEAR}年?(?:[ah]股)?{_REPORT}"),
    re.compile(rf"{_REPORT}[|（]?{_YEAR}(?!年?{_DIGIT}{{1,2}}月)"),
    re.compile(rf"{_YEAR}年?{any_of(_PERIODS)}[^\W\d]{{0,12}}报告书?$"),
    re.compile(rf"{_YEAR}年度?{_YEARLY_REPORT}$"),
)
_PERIOD_ENDED = re.compile(rf"截至(?P<year>{_ONE_YEAR}){_MONTH_AND_DAY}止(?:之|的)?(?:财政)?(?:年度|[三六九3690]个月)")
_BARE_YEAR = re.compile(rf"[（-]*{_YEAR}(?:年度?)?[）-]*")
_BARE_TITLE = re.compile(rf"{_REPORT}+(?:全文|摘要|正文)?|{_YEARLY_REPORT}")
# A paper about a report is no report.
_ABOUT_A_REPORT = re.compile(any_of("关于 有关 问询 更正公告 补充公告 提示性 说明会 延迟 延期 《"))
_OTHER_PAPER = re.compile(any_of("说明书 意向书 报告书 公告书 意见 预案 招股章程 通函") + "|公告$")
_SAYS_IT_IS_PERIODIC = re.compile(rf"(?:保证|本){any_of(_PERIODS)}报告")
_REPORTING_PERIOD = re.compile(rf"报告期[^指]{{0,20}}指(?P<year>{_ONE_YEAR})年(?:度$|1月1日|1-\d+月)")
_AUDITED_YEAR = re.compile(rf"我们审计了.{{0,120}}?包括(?P<year>{_ONE_YEAR})年12月31日的")

_SIGNING_DATE = re.compile(rf"{any_of('签署日期 签署日 签署时间')}：?{_DATE}")
_DATE_LABELS = "公告日期 披露日期 披露时间 报告日期 报告时间 编制日期 出具日期 刊登日期"
_LABELLED_DATE = re.compile(rf"(?:{any_of(_DATE_LABELS)}|^日期)：?{_DATE}")
_BARE_DATE = re.compile(rf"(?:[^\W\d]{{2,6}}[，·])?{_DATE}(?:编制)?")
_SIGNED_DATE = re.compile(rf"{any_of('董事会 监事会 特此公告 特此通知 盖章')}[。）]?{_DATE}$")
_PLACE_AND_DATE = re.compile(rf"^(?:香港|中国)[，·]?[^\W\d]{{0,4}}，{_DATE}")
_DATE_UNDER_A_NAME = re.compile(rf"{any_of('公司 事务所 合伙）')}{_DATE}$")
_ANY_DATE_LABEL = re.compile(r"(?:日期?|时间|期限)：?$")
_ANNOUNCEMENT_NUMBER = re.compile(rf"编号：?\D{{0,4}}(?P<year>{_ONE_YEAR})-\d")
# A prospectus is dated in the summary of its offer, some pages in.
_FIRST_PAGES = 10 * LONGEST_COVER
_LAST_LINES = 3


def find_year(front: FrontMatter) -> int | None:
    titles = list(takewhile(lambda entry: not _ABOUT_A_REPORT.search(entry.packed), front.cover))
    if year := _on_cover(titles) or _commonest(_titled_years(front.headers)):
        return year
    # A periodic report's cover is dated in the year after the one that it covers.
    return _year_covered(front) if _is_periodic(front, titles) else _year_dated(front)


def _on_cover(titles: Sequence[Entry]) -> int | None:
    """A designer may set the year and the title on lines of their own, in either order."""
    if year := next(_titled_years(titles), None):
        return year
    if any(_BARE_TITLE.search(entry.packed) for entry in titles):
        years = {_year(match) for entry in titles if (match := _BARE_YEAR.fullmatch(entry.packed))}
        return _first(_PERIOD_ENDED, titles) or (years.pop() if len(years) == 1 else None)
    return None


def _year_covered(front: FrontMatter) -> int | None:
    first_pages = front.entries[:_FIRST_PAGES]
    return (
        _first(_REPORTING_PERIOD, first_pages)
        or _audited_year(front)
        or _commonest(_titled_years(first_pages))
        or _first(_PERIOD_ENDED, [*front.headers, *first_pages])
    )


def _year_dated(front: FrontMatter) -> int | None:
    first_pages, last_page = _in_pairs(front.entries[:_FIRST_PAGES]), _in_pairs(front.entries[-LONGEST_COVER:])
    is_in_a_table = "\t" in "".join(entry.text for entry in last_page[-1:])
    # From the surest place to the least.
    return (
        _first(_SIGNING_DATE, first_pages)
        or _first(_LABELLED_DATE, [*front.cover, *_in_pairs(front.cover)])
        or next(_bare_dates(front.cover), None)
        or _first(_SIGNED_DATE, last_page)
        or _first(_PLACE_AND_DATE, front.entries[-LONGEST_COVER:])
        or _first(_LABELLED_DATE, front.entries[-_LAST_LINES:])
        or _first(_ANNOUNCEMENT_NUMBER, front.opening)
        or _first(_SIGNED_DATE, first_pages)
        or (None if is_in_a_table else _first(_DATE_UNDER_A_NAME, last_page[-1:]))
    )


def _titled_years(entries: Iterable[Entry]) -> Iterator[int]:
    for entry in entries:
        if not entry.is_sentence and not _ABOUT_A_REPORT.search(entry.packed):
            yield from [_year(match) for title in _TITLES if (match := title.search(entry.packed))][:1]


def _is_periodic(front: FrontMatter, titles: Sequence[Entry]) -> bool:
    headers = (header for header in front.headers if not _ABOUT_A_REPORT.search(header.packed))
    if any(_BARE_TITLE.search(entry.packed) for entry in (*titles, *headers)):
        return True
    if len(titles) < len(front.cover) or any(_OTHER_PAPER.search(entry.packed) for entry in (*titles, *front.headers)):
        return False
    # Its cover is a picture, or is missing.
    says_so = any(_SAYS_IT_IS_PERIODIC.search(entry.packed) for entry in front.entries[:_FIRST_PAGES])
    return says_so or _audited_year(front) is not None


def _audited_year(front: FrontMatter) -> int | None:
    return _first(_AUDITED_YEAR, (entry for entry in front.entries if re.search("[审審][计計]了", entry.text)))


def _in_pairs(entries: Sequence[Entry]) -> list[Entry]:
    """Each after the one above it, which may be its label or the signature."""
    return [Entry(above.text + entry.text) for above, entry in pairwise([Entry(""), *entries])]


def _bare_dates(entries: Sequence[Entry]) -> Iterator[int]:
    """Those that no label, such as 成立时间, makes the date of something else."""
    for above, entry in pairwise([Entry(""), *entries]):
        date = _BARE_DATE.fullmatch(entry.packed)
        if date and not (_ANY_DATE_LABEL.search(above.packed) and not _BARE_DATE.fullmatch(above.packed)):
            yield _year(date)


def _first(pattern: re.Pattern[str], entries: Iterable[Entry]) -> int | None:
    return next((_year(match) for entry in entries if (match := pattern.search(entry.packed))), None)


def _commonest(years: Iterable[int]) -> int | None:
    return next((year for year, _ in Counter(years).most_common(1)), None)


def _year(match: re.Match[str]) -> int:
    year, end = ((match.groupdict().get(part) or "").translate(_DIGITS) for part in ("year", "end"))
    following = int(year) + 1
    return following if end and str(following).endswith(end) else int(year)


def find_period(front: FrontMatter) -> str:
    """The words by which its cover tells it from a whole annual report."""
    cover = " ".join(entry.packed for entry in front.cover)
    return " ".join(word for word in ("半年", "中期", "一季", "1季", "三季", "3季", "摘要") if word in cover)
