import random

import pytest

from e2cnn_hf.text.names import (
    fold_in_place,
    is_full_name,
    is_generic,
    leading_full_name,
    leading_person,
    listed_names,
    name_key,
    tidy,
    trailing_full_name,
)

FULL_NAMES = [
    "成都青松电子有限公司",
    "遠航醫學系統（蘇州）股份有限公司",
    "青松(成都)电子研究院有限责任公司",
    "苏州金桥投资合伙企业（有限合伙）",
    "金桥会计师事务所（特殊普通合伙）",
    "远航银行股份有限公司苏州分行",
    "江南理工大学",
    "美的远航电器有限公司",
    "Blue Sea (Hong Kong) Limited",
    "BLUE SEA FUND II, L.P.",
    "Blue Sea Co., Ltd.",
]


@pytest.mark.parametrize("name", FULL_NAMES)
def test_a_full_name_is_found_at_either_end(name):
    assert is_full_name(name)
    assert leading_full_name(f"{name}与杭州金桥材料有限公司") == name
    assert leading_full_name(f"{name}关于设立上海分公司的公告") == name
    assert trailing_full_name(f"今年，公司收购{name}") == name


@pytest.mark.parametrize(
    "name", ["青松电子", "股份有限公司", "会计师事务所", "Zinc", "子公司", "甲有限公司、乙有限公司", ""]
)
def test_what_is_no_full_name(name):
    assert not is_full_name(name)


@pytest.mark.parametrize("name", ["该公司", "全资子公司", "本集團", "附屬公司", "发行人", "上市 公司"])
def test_words_that_name_nobody(name):
    assert is_generic(name)


@pytest.mark.parametrize(
    ("before", "name", "short"),
    [
        ("公司向", "中原协和细胞工程有限公司", "中原协和"),
        ("", "远航医学系统有限公司", "本公司"),
        ("公司与", "远航云南水电有限公司", "云南水电"),
        ("2024年5月向", "无锡日月化工有限公司", "日月化工"),
        ("上海金桥诉", "河北青松科技有限公司", "青松科技"),
        ("作为", "远航科技股份有限公司", "发行人"),
        ("公司子公司", "青松电子贸易香港有限公司", "香港青松"),
        ("金桥材料拟将设备租给", "和顺机械有限公司", "和顺机械"),
    ],
)
def test_where_a_name_starts(before, name, short):
    assert trailing_full_name(before + name, [short]) == name


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("张三", "张三"),
        ("张 三", "张三"),
        ("歐陽小明：董事", "歐陽小明"),
        ("才让多杰先生", "才让多杰"),
        ("约翰·史密斯 董事", "约翰·史密斯"),
        ("SAN ZHANG（张三）", "SAN ZHANG"),
        ("Corporate Governance", None),
        ("董事会", None),
        ("张三丰是谁", None),
    ],
)
def test_people(text, person):
    assert leading_person(text) == person


def test_spellings_of_one_name_have_one_key():
    assert name_key("遠航（蘇州） ＴＣＬ") == name_key("远航(苏州)tcl") != name_key("远航苏州TCL")


@pytest.mark.parametrize("seed", range(10))
def test_whatever_the_text_what_is_found_is_a_part_of_it(seed):
    rng = random.Random(seed)
    pieces = [*"远航與的和（）()“”、， \t\n\u200b😀İ①", "有限公司", "北京", "分公司", "Ltd.", "Blue", "先生", "张"]
    for _ in range(100):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        assert len(fold_in_place(text)) == len(text)
        assert tidy(text).startswith(leading_full_name(text) or "")
        assert tidy(text).endswith(trailing_full_name(text, ["远航"]) or "")
        assert all(name_key(name) in name_key(text) for name in (*listed_names(text), leading_person(text) or ""))
