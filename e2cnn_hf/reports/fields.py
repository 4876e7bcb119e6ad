"""The labelled fields of a cover or a company profile, such as 股票代码：609999, wherever their values stand."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from ..documents.headings import without_numbering
from ..text.folding import fold
from ..text.names import any_of
from .front_matter import Entry


class Kind(Enum):
    ISSUER_NAME = auto()
    # Any company's form has one: a subsidiary's, an adviser's.
    COMPANY_NAME = auto()
    ANOTHERS_NAME = auto()
    SHORT_NAME = auto()
    SHARE_NAME = auto()
    CODE = auto()
    SHARE_NAME_AND_CODE = auto()
    # Known only so that it ends the value before it, and counts as a column.
    OTHER = auto()


NAMES = (Kind.ISSUER_NAME, Kind.COMPANY_NAME, Kind.ANOTHERS_NAME)
_LABELS = {
    Kind.ISSUER_NAME: """
        中文名称 中文全称 中文注册名称 中文法定名称 法定名称 注册名称 发行人名称 发行人全称 上市公司名称 挂牌公司名称
        公众公司名称 上市公司全称 公司名称（中文） 名称（中文）
    """,
    Kind.COMPANY_NAME: "公司名称 公司全称 企业名称 银行名称",
    Kind.ANOTHERS_NAME: "股东名称 法人名称 单位名称 机构名称 收购人名称 交易对方名称",
    Kind.SHORT_NAME: "中文简称 中文名称缩写 中文名称简称 中文缩写",
    Kind.SHARE_NAME: "股票简称 证券简称 公司简称 股份简称 股票名称 a股简称 b股简称 h股简称 港股简称 普通股简称",
    Kind.CODE: """
        股票代码 证券代码 公司代码 股份代码 股票代号 证券代号 股份代号 股份编号 股票编号 上市编号 上市代号 交易代码
        a股代码 b股代码 h股代码 a股代号 h股代号 港股代码 普通股代码 stockcode stockcodes neeq
    """,
    Kind.SHARE_NAME_AND_CODE: "股票简称及代码 股票简称和代码 股票简称及股票代码 证券简称及代码 股票简称/代码",
    Kind.OTHER: """
        公告编号 编号 债券简称 债券代码 转债简称 转债代码 转股简称 转股代码 优先股简称 优先股代码 扩位简称 股票种类
        股票类别 股份类别 证券种类 上市地 上市地点 股票上市地 股票上市地点 上市交易所 上市证券交易所 股票上市交易所
        股票上市证券交易所 股票上市交易所及板块 上市板块 上市时间 上市日期 主办券商 英文名称 外文名称 英文简称
        英文全称 外文名称缩写 法定代表人 注册地址 注册资本 成立日期 成立时间 有限公司成立日期
    """,
}
# Only beside other labels are these a listing's.
_BARE_LABELS = {"简称": Kind.SHARE_NAME, "代码": Kind.CODE, "类别": Kind.OTHER}
# Before a label, these change nothing.
_OWN = """
    公司 公司的 本公司 本行 法定 注册 变更后 变更后的 现 a股 b股 h股 港股 普通股 联交所 港交所 香港联交所 上交所
    深交所
"""
# These make it a former name's or a bond's, and these another company's.
_NOT_THE_SHARES = "变更前 变更前的 原 曾用 扩位 优先股 债券 可转债"
_ANOTHERS = "标的 目标 子 母 股东 对方 收购人 被投资"

_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
_SPACED_LABEL = "|".join(" ?".join(map(re.escape, label)) for label in sorted(_KINDS, key=len, reverse=True))
_QUALIFIER = any_of(f"{_OWN} {_NOT_THE_SHARES} {_ANOTHERS}").replace("股", " ?股")
_BARE_LABEL = f"(?<![^ |]){any_of(_BARE_LABELS)}(?![^ |：])"
_LABEL = re.compile(
    rf"(?P<qualifiers>(?:{_QUALIFIER} ?){{0,3}}?)(?P<label>{_SPACED_LABEL}|(?P<bare>{_BARE_LABEL}))"
    r"(?P<note> ?（[^（）\d]{1,8}）)?[ |]*[：为]?"
)
# An entry with a label that matters has one of these, and few others do.
_HINT = re.compile("[称稱码碼号號写寫]|上市|种类|(?i:code|neeq)")
_LONGEST_LABEL = 20
_EDGES = " \t|:：,，;；"


@dataclass
class Field:
    """`entry` is the place of its entry among those read, and `lead` what that has before any label.

    `values` are the rest of the entry, and the entries up to the next label. Labels with no value between them are a
    table's header: each has the `columns` of them all, and the values that follow the last.
    """

    kind: Kind
    entry: int
    lead: str
    values: list[str]
    columns: list[Kind] = field(default_factory=list)
    column: int = 0

    @property
    def value(self) -> str:
        """What follows its own label at once."""
        return self.values[0] if self.values and self.column == len(self.columns) - 1 else ""


def read_fields(entries: Iterable[Entry]) -> list[Field]:
    fields: list[Field] = []
    for number, entry in enumerate(entries):
        labels = list(_LABEL.finditer(entry.folded)) if _may_have_fields(entry) else []
        if all(label["bare"] for label in labels):
            if fields and (value := entry.text.strip(_EDGES)):
                fields[-1].values.append(value)
            continue
        lead = without_numbering(entry.text[: labels[0].start()]).strip(_EDGES)
        for label, end in zip(labels, [*(label.start() for label in labels[1:]), None], strict=True):
            value = entry.text[label.end() : end].strip(_EDGES)
            fields.append(Field(_kind(label), number, lead, [value] if value else []))
    for header in _headers(fields):
        columns = [each.kind for each in header]
        for column, each in enumerate(header):
            each.columns, each.column, each.values = columns, column, header[-1].values
    return fields


def _may_have_fields(entry: Entry) -> bool:
    """A form's last field may end in a full stop, but a sentence starts with no label."""
    if not _HINT.search(entry.text):
        return False
    return not entry.is_sentence or bool(_LABEL.match(fold(without_numbering(entry.text)[:_LONGEST_LABEL])))


def _kind(label: re.Match[str]) -> Kind:
    kind = _BARE_LABELS[label["bare"]] if label["bare"] else _KINDS[label["label"].replace(" ", "")]
    qualifiers = label["qualifiers"] + (label["note"] or "")
    if any(word in qualifiers for word in _ANOTHERS.split()):
        return Kind.ANOTHERS_NAME if kind in NAMES else Kind.OTHER
    return Kind.OTHER if any(word in qualifiers for word in _NOT_THE_SHARES.split()) else kind


def _headers(fields: list[Field]) -> Iterator[list[Field]]:
    header: list[Field] = []
    for each in fields:
        header.append(each)
        if each.values:
            yield header
            header = []
