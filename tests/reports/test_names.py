import pytest

from e2cnn_hf.reports.formats import text_lines
from e2cnn_hf.reports.identity import Issuer
from e2cnn_hf.reports.report import report_of

FULL = "成都青松电子有限公司"


def read(text, issuer=None):
    return report_of(list(text_lines(f"{text}\n报告期内经营平稳。")), "report", issuer)


@pytest.mark.parametrize(
    "text",
    [
        f"青松电子、青松 指 {FULL}",
        f"{FULL} 指 青松电子、青松",
        f"青松电子/青松\n指\n{FULL}",
        f"{FULL}\n指\n青松电子、青松",
        f"“青松电子”或“青松”指{FULL}，本公司的子公司",
        f"青松电子、青松：指{FULL}（原名青松器件厂）",
        f"元 指 人民币元\n青松、青松\n电子 指\n{FULL}及其子公司",
        f"公司收购了{FULL}（以下简称“青松电子”或“青松”）的股权。",
        f"公司与供应商{FULL}(以下简称青松电子、青松)签订了合同。",
        f"甲方为{FULL}（“青松电子”、“青松”）。",
        f"青松电子、青松 指 {FULL}\n公司收购了重庆青松贸易有限公司（以下简称“青松”）。",
    ],
)
def test_short_names(text):
    assert read(text).glossary == {"青松电子": FULL, "青松": FULL}


@pytest.mark.parametrize(
    "text",
    [
        f"标的资产 指 {FULL} 100%股权",
        f"标的公司 指 {FULL}与杭州金桥材料有限公司",
        f"新青松 指 {FULL}（“青松”）吸收合并后的主体",
        "轨道交通 指 铁路与城市轨道交通",
        f"甲方为{FULL}（以下简称“对方”）。\n乙方为杭州金桥材料有限公司（以下简称“对方”）。",
        f"远航与{FULL}（以下合称“双方”）签订合同。",
    ],
)
def test_what_defines_no_company(text):
    assert read(text).glossary == {}


def test_a_name_keeps_the_words_that_could_have_come_before_it():
    glossary = read("公司向中原协和细胞工程有限公司（以下简称“中原协和”）增资。").glossary
    assert glossary == {"中原协和": "中原协和细胞工程有限公司"}


@pytest.mark.parametrize(
    "cover",
    [
        "公司代码：609999 公司简称：远航科技\n远航科技股份有限公司",
        "股票简称\n远航科技\n股票代码\n609999\n公司的中文名称\n远航科技股份有限公司",
        "1、公司法定中文名称：远航科技股份有限公司\n11、股票简称及代码：远航科技 609999",
        "股东蓝海医药（股票代码：608888）持股较多。\n证券代码：609999\n本公司、远航科技 指 远航科技股份有限公司",
    ],
)
def test_the_issuer(cover):
    assert read(cover).issuer == Issuer("远航科技股份有限公司", ["远航科技"], "609999")


def test_overriding_the_issuer():
    cover = "证券代码：609999 证券简称：远航 A\n远航科技股份有限公司"
    assert read(cover).issuer.name == "远航"
    assert read(cover, "远航科技股份有限公司").issuer.stock_code == "609999"
    assert read(cover, "蓝海医药").issuer == Issuer(None, ["蓝海医药"], None)
    assert read("").issuer.name is None


@pytest.mark.parametrize(
    ("cover", "year"),
    [
        ("2024 年 4 月\n2023 年年度报告", 2023),
        ("二〇二一年半年度报告", 2021),
        ("关于收购的公告\n详见 2019 年年度报告，本次不再说明。\n二〇二〇年五月", 2020),
        ("关于收购的公告", None),
    ],
)
def test_the_year(cover, year):
    assert read(cover).year == year
