"""Whether a name means one organisation in every report, and its key if so."""

import re
from functools import lru_cache

from ...reports.tables.parties import is_account
from ...text.names import any_of, has_place, is_full_name, name_key

# A name made only of these and a legal form is the end of some name, or describes a company.
_TRADE_WORDS = """
    科技 技术 集团 控股 投资 管理 发展 开发 实业 工业 贸易 国际 股份 有限 责任 公司 总 咨询 服务 工程 建设 资产 资本
    基金 股权 创业 产业 电子 信息 能源 新能源 材料 新材料 医药 制药 药业 生物 银行 证券 保险 财务 租赁 融资 销售
    企业 合伙 中心 特殊 普通 会计师 律师 事务所 交易所 基金会 合作社 株式会社 大学 ( )
"""
_ONLY_TRADE_WORDS = re.compile(f"{any_of(_TRADE_WORDS)}++")
_LATIN_TRADE_WORDS = set(
    """
    the company co limited ltd inc incorporated corp corporation llc llp lp plc gmbh ag pte pty private liability
    holding holdings group international investment investments technology technologies trading development
    industrial capital
    """.split()
)
# Every large company has such bodies, so a name must also say whose it is.
_BODY = re.compile(f"{any_of('研究院 研究所 设计院 科学院 学院 委员会 管理局 监管局 人民政府 财政局 财政厅')}$")
_WHOSE = re.compile(
    f"{any_of('国家 国务院 中央 全国 中华 大学 公司 集团')}(?<!^公司)(?<!^本公司)(?<!^集团)|..[省市县区州]"
)
_MINISTRIES = ("财政部", "教育部", "中华人民共和国财政部", "全国社会保障基金理事会")
_SPELT_OUT = {"国资委": "国有资产监督管理委员会", "人民政府国有资产": "国有资产", "中华人民共和国": ""}
_FIRMS_FORM = re.compile(r"(?<=事务所)(?:\(特殊普通合伙\)|\(普通合伙\))$")
_LEGAL_FORM = re.compile(r"(?:股份)?有限(?:责任)?公司$|\(有限合伙\)$")
_SHORTEST_ACCOUNT = 8
_SHORTEST_STATE_FUND = 5
_OWN_FUNDS = re.compile("(?<=公司) ?[-－—].*自有资金$")


@lru_cache(maxsize=65536)
def company_key(name: str) -> str | None:
    key = spelt_out(name_key(name))
    if not _is_registered(name, key):
        return None
    return f"company:{re.sub('[.,]', '', key) if key.isascii() else _FIRMS_FORM.sub('', key)}"


def spelt_out(key: str) -> str:
    for short, whole in _SPELT_OUT.items():
        key = key.replace(short, whole)
    return key


def _is_registered(name: str, key: str) -> bool:
    if key in _MINISTRIES:
        return True
    if _BODY.search(key):
        return has_place(key) or bool(_WHOSE.search(key))
    if key.isascii():
        # A narrow cell may have put a space into its legal form.
        has_form = is_full_name(name) or (" " in name and is_full_name(key))
        return has_form and not set(re.findall("[a-z]{2,}", name.lower())) <= _LATIN_TRADE_WORDS
    is_named_account = is_account(name) and len(key) >= _SHORTEST_ACCOUNT and ("-" in key or "社保" in key)
    is_fund = key.endswith("证券投资基金") and len(key) > _SHORTEST_ACCOUNT
    is_fund |= key.endswith("投资局") and len(key) > _SHORTEST_STATE_FUND
    return (is_full_name(name) or is_named_account or is_fund) and not _ONLY_TRADE_WORDS.fullmatch(key)


def owner_of_account(name: str) -> str:
    """A company's account for its own funds is that company. Any other holds for clients."""
    return _OWN_FUNDS.sub("", name)


def with_other_legal_forms(key: str) -> list[str]:
    stem = without_legal_form(key)
    forms = ("有限公司", "有限责任公司", "股份有限公司") if key.endswith("公司") and not key.endswith(stem) else ()
    return [other for form in forms if (other := f"company:{stem}{form}") != key]


def without_legal_form(key: str) -> str:
    return _LEGAL_FORM.sub("", key.removeprefix("company:"))
