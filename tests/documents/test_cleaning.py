import random

import pytest

from e2cnn_hf.documents.cleaning import cleaned, cleaned_block
from e2cnn_hf.documents.headings import heading_level
from e2cnn_hf.documents.wrapping import Line, joined_paragraph, joined_text

SENTENCE = "金山食品位于杭州，2025年增长22.5%；客户包括：白鹭、青松。"


@pytest.mark.parametrize(
    "typed",
    [
        SENTENCE.replace("金", "⾦").replace("青", "⻘").replace("金", "\uf90a"),
        " ".join(SENTENCE),
        "\u3000".join(SENTENCE),
        "金山 食品 位于 杭州 ，2025年 增长22.5%； 客户 包括 ： 白鹭 、 青松 。",
        "金山食品位于杭州,2025年增长22.5%;客户包括:白鹭、青松.",
        "金山食品位于杭州, 2025年增长22.5%; 客户包括: 白鹭、青松．",
        SENTENCE.replace("2025", "２０２５").replace("22.5%", "２２．５％"),
        SENTENCE.replace("食品", "食\0\u200b品"),
    ],
)
def test_how_it_was_typed_changes_nothing(typed):
    assert cleaned(typed) == SENTENCE


@pytest.mark.parametrize(
    "text",
    [
        "公司与 Blue Sea Co., Ltd. 合作，投入 1,000.5 万元研发 PD-1 抗体。",
        "会议于 9:30 召开，详见 http://www.example.com.cn 的公告。",
        "董事约翰.史密斯出席了会议。",
        "蓝海封测，英文名为 Blue Sea Ltd.",
        "第一节 释义..........",
        "1.公司概况",
        "张三 李四",
        "是 否 0 0",
        "1 2 3 4",
    ],
)
def test_what_is_left_as_it_is(text):
    assert cleaned(text) == text


def test_a_row_keeps_the_spaces_between_its_cells():
    assert cleaned("青松电子   指\u3000成都青松电子，子公司", is_row=True) == "青松电子 指 成都青松电子，子公司"
    assert cleaned("代 码 ： 6 0 9   简 称 ： 远 航", is_row=True) == "代码：609 简称：远航"


def test_wrapped_lines_are_joined():
    assert joined_text(["研发 PD-", "1 抗体，与 Blue", "Sea Co.,", "Ltd. 合", "作 1,2", "00 次"]) == (
        "研发 PD-1 抗体，与 Blue Sea Co., Ltd. 合作 1,200 次"
    )


@pytest.mark.parametrize("seed", range(30))
def test_each_break_stays_before_the_character_that_began_its_line(seed):
    rng = random.Random(seed)
    firsts = "甲乙丙丁戊己"
    lines = [first + "".join(rng.choices("远航 ,.。\0１A", k=rng.randint(0, 12))) for first in firsts]
    paragraph = cleaned_block(joined_paragraph([Line(line, None, number) for number, line in enumerate(lines)]))
    assert [paragraph.text[place.offset] for place in paragraph.breaks] == list(firsts[1:])


def test_numbering_gives_the_level():
    headings = ["第三节 业务", "一、概况", "（一）产品", "1、芯片", "（1）射频", "1）天线", "①用途"]
    assert [heading_level(heading) for heading in headings] == [1, 2, 3, 4, 5, 6, 7]
    assert (heading_level("3.6 风险管理"), heading_level("3.6.1 信用风险")) == (2, 3)
    assert not [
        text for text in ("12.86 亿元", "1、2 号线", "1、公司位于苏州。", "（1）", "概况") if heading_level(text)
    ]
