"""What a company's name looks like."""

import re
import unicodedata

from .folding import fold

_NAME_CHARACTER = r"(?:[^\W_]|[&·\-]|[(（][^\W_]{1,8}[)）])"
_LEGAL_FORM = (
    r"(?:有限公司|责任公司|股份公司|总公司|集团公司|[^\W_]{0,8}[(（](?:有限|普通|特殊普通)合伙[)）]|合伙企业|事务所|"
    r"大学|学院|研究院|研究所|科学院|交易所|委员会|管理局|人民政府|人民银行|株式会社)"
)
_FULL_NAME = re.compile(rf"(?![(（]){_NAME_CHARACTER}{{2,40}}?{_LEGAL_FORM}")
_FOREIGN_FULL_NAME = re.compile(r"[ -~，（）]{3,80}(?:ltd|limited|inc|llc|gmbh|corporation|corp|plc)\.?", re.IGNORECASE)
_GENERIC = re.compile(
    "(?:本|我|该|贵|各|其|其他|上述|部分|下属|附属|所属|全资|控股|参股|联营|合营|合资|关联|上市|标的|目标|项目|集团|股份|有限|责任|"
    "子|孙|母|分|总|第一大){0,4}(?:公司|企业|集团|银行|行|司|股东|实际控制人|发行人|关联方|客户|供应商)|我们"
)
_SPACE_BESIDE_HAN = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])")


def is_full_name(name: str) -> bool:
    """Whether it is a registered name, which means one organisation in any report."""
    packed = "".join(name.split())
    return len(packed) <= 90 and bool(_FULL_NAME.fullmatch(packed) or _FOREIGN_FULL_NAME.fullmatch(packed))


def is_generic(name: str) -> bool:
    """Whether it stands for a company, such as 子公司 or 该公司, without naming one."""
    return bool(_GENERIC.fullmatch(tidy(name)))


def leading_full_name(text: str) -> str | None:
    match = _FULL_NAME.match("".join(text[:100].split()))
    return match[0] if match else None


def tidy(name: str) -> str:
    """Without the spaces that typesetting left in it."""
    return _SPACE_BESIDE_HAN.sub("", " ".join(name.split()))


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing, width or traditional forms."""
    return unicodedata.normalize("NFKC", fold(name))
