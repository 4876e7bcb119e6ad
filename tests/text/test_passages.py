import random

import pytest

from e2cnn_hf.text.folding import fold, with_ordinary_characters
from e2cnn_hf.text.markup import bare_name
from e2cnn_hf.text.passages import LONGEST_PASSAGE, split_passages
from e2cnn_hf.text.readings import PASSAGES
from e2cnn_hf.text.windows import split_windows


@pytest.mark.parametrize(
    "passages",
    [
        ["田野农机建于1998年。该公司生产收割机。其总部在洛阳。", "今年雨水偏多。"],
        ["田野農機建於1998年。2020年，該公司遷往洛陽。"],
        ["田野农机已上市。经营范围：农机制造。"],
        ["田野农机已上市。", "其他事项没有变化。", "其中两项已完成。", "该行业竞争激烈。"],
        [
            "林远山先生，1970年出生。1995年至2001年在田野农机工作。林先生现任本公司董事。",
            "周晓棠，女，硕士。曾任方舟银行行长。",
            "独立董事何立文先生，博士。",
            "报告期内未发生变动。",
        ],
        ["田野农机已上市。", "\n\n", "该公司生产收割机。"],
    ],
)
def test_passages(passages):
    text = "".join(passages)
    assert [text[start:end] for start, end in split_passages(text)] == passages


@pytest.mark.parametrize("seed", range(20))
def test_passages_cover_the_text_and_stay_short(seed):
    pieces = ["该公司从事物流。", "林远山先生，博士。", "现任董事。", "收入增长。", "\n\n", " ", "其"]
    text = "".join(random.Random(seed).choices(pieces, [200, 1, 20, 1, 1, 5, 5], k=600))
    passages = [text[start:end] for start, end in split_passages(text)]
    assert "".join(passages) == text
    assert max(map(len, passages)) <= LONGEST_PASSAGE


def test_traditional_forms_radicals_and_widths_fold_alike():
    assert fold("本集團與⻓江銀⾏(香港),「Ａ」") == fold("本集团与长江银行（香港），“a”")
    assert with_ordinary_characters("⻓江銀⾏\uf90a") == "长江銀行金"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("**远航**与<b class='x'>青松</b>[SEP]合作", "@远航与青松合作"),
        ("<td>远航</td><td>青松<br/>甲", "@<远航<<青松<甲"),
        ("[远航](https://a.cn/x)与***ST青松**", "@[远航]与*st青松"),
        ("x<a 且远航上市，则y>b", "@x<a且远航上市，则y>b"),
        ("*ST远航 1<2", "@*st远航1<2"),
    ],
)
def test_markup_is_not_read(text, read):
    assert [window.characters for window in split_windows(text, 99, 0, PASSAGES)] == [read]


@pytest.mark.parametrize(
    ("found", "name"),
    [
        ("😀●远航科技®", "远航科技"),
        ('"远航科技"、', "远航科技"),
        ("①（远航科技", "远航科技"),
        ("<远航科技|", "远航科技"),
        ("★", ""),
        *((name, name) for name in ["-5.2%", "25℃", "#1机组", ".net平台"]),
        *(
            (name, name)
            for name in ["*st远航", "远航（有限合伙）", "（深圳）远航（一期）", "c++", "acmeco.，ltd.", "20#"]
        ),
    ],
)
def test_a_name_leaves_out_the_symbols_at_its_edges(found, name):
    assert found[slice(*bare_name(found))] == name


@pytest.mark.parametrize("opening", ["田野集团的子公司有：", "截至2025年末，田野集团股份有限公司的子公司有"])
def test_later_windows_of_a_long_list_repeat_its_opening_and_are_cut_between_items(opening):
    items = [f"第{number}物流公司" for number in range(100, 250)]
    windows = list(split_windows(opening + "、".join(items) + "。", 384, 128, PASSAGES))
    assert len(windows) > 3
    assert all(window.characters.startswith(f"@{opening}第") for window in windows)
    assert all(window.characters.endswith(("公司、", "公司。")) for window in windows)
