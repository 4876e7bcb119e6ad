import random
from itertools import accumulate

import pytest
from made_up_reports import report_with, table

from e2cnn_hf.documents.document import Break, Cell, Document, Heading, Paragraph, Table
from e2cnn_hf.reports.report import report_of

CAREER = "曾任青松电子总经理。现任本公司董事。"
COMPANY, BUSINESS = "成都青松电子有限公司", "电子元器件的研发、生产和销售。"


def texts(sentences):
    """Without the one that `report_with` adds."""
    return [sentence.text for sentence in sentences[:-1]]


def test_only_prose_gives_sentences():
    report = report_with(
        Heading("一、概况，以及其他需要说明的重要情况", 1),
        "核心竞争力",
        "1、收入、成本和费用，以及各自的变动情况",
        "公司从事芯片设计。 总部位于苏州。",
        *(Paragraph("这一句不是正文，不要读。", role) for role in ("row", "caption", "footnote")),
        table("收入|1,200|增长，较快", "说明|销量增加，收入增长。\n价格保持平稳。"),
    )
    assert texts(report.sentences) == ["公司从事芯片设计。", "总部位于苏州。", "销量增加，收入增长。", "价格保持平稳。"]


def test_bullets_and_notes_on_units_are_left_out():
    report = report_with("(除特别注明外，金额单位均为人民币百万元)", "\uf0b7 公司从事芯片设计。", "•总部位于苏州。")
    assert texts(report.sentences) == ["公司从事芯片设计。", "总部位于苏州。"]


@pytest.mark.parametrize("seed", range(20))
def test_a_sentence_has_the_page_and_line_on_which_it_begins(seed):
    rng = random.Random(seed)
    sentences = ["远航科技" * rng.randint(1, 9) + "。" for _ in range(8)]
    text, width = "".join(sentences), rng.randint(5, 30)
    breaks = tuple(Break(at, at // width // 3, at // width) for at in range(width, len(text), width))
    found = report_with(Paragraph(text, breaks=breaks, page=0, line=0)).sentences[:-1]
    starts = accumulate(map(len, sentences[:-1]), initial=0)
    assert found == [(each, at // width // 3, at // width) for each, at in zip(sentences, starts, strict=True)]


def test_a_cell_has_its_own_page():
    cells = (Cell("这是第一页的说明。", 0, 0, page=7), Cell("这是第二页的说明。", 1, 0, page=8))
    assert [sentence.page for sentence in report_with(Table(cells, page=7)).sentences[:-1]] == [7, 8]


def test_a_passage_keeps_a_sentence_with_its_subject():
    report = report_with("公司收购了青松电子。该公司位于成都。公司从事芯片设计。", "该公司另起一段。")
    assert texts(report.passages) == ["公司收购了青松电子。该公司位于成都。", "公司从事芯片设计。", "该公司另起一段。"]


@pytest.mark.parametrize(
    "blocks",
    [
        [table("姓名|主要工作经历", f"张三|{CAREER}")],
        [table(f"1|董事长|张 三|男|{CAREER}")],
        [Heading("1、张三先生", 4), CAREER],
        ["张三 董事长", CAREER],
        ["（1）张三，独立董事", CAREER],
    ],
)
def test_a_biography_gets_the_name_of_its_row_or_heading(blocks):
    report = report_with(*blocks)
    assert texts(report.passages) == [f"张三：{CAREER}"]
    assert "".join(texts(report.sentences)) == CAREER


@pytest.mark.parametrize(
    ("rows", "passage"),
    [
        (["名称|注册资本|经营范围", f"{COMPANY}|500|{BUSINESS}"], f"{COMPANY}：{BUSINESS}"),
        (["序号|子公司名称|类型|主要业务", f"1|青松电子|子公司|{BUSINESS}"], f"青松电子：{BUSINESS}"),
        (["共同投资方|被投资企业|主营业务", f"金桥能源有限公司|{COMPANY}|{BUSINESS}"], f"{COMPANY}：{BUSINESS}"),
        (["關聯方|與本集團的關係", "青松電子|本公司的聯營企業。"], "青松電子：本公司的聯營企業。"),
        ([f"{COMPANY}|成都|主要从事{BUSINESS}"], f"{COMPANY}：主要从事{BUSINESS}"),
        ([f"企业名称|{COMPANY}", "注册资本|500", f"经营范围|{BUSINESS}"], f"{COMPANY}：{BUSINESS}"),
    ],
)
def test_a_cell_about_a_company_gets_its_name(rows, passage):
    assert texts(report_with(table(*rows)).passages) == [passage]


def test_a_heading_names_each_paragraph_until_another_person_is_named():
    report = report_with(
        "張三先生", "張先生曾任青松電子總經理。", "現任本公司董事。", "李四，男，現任監事。", "曾任會計。"
    )
    expected = ["張三：張先生曾任青松電子總經理。", "張三：現任本公司董事。", "李四，男，現任監事。", "曾任會計。"]
    assert texts(report.passages) == expected


@pytest.mark.parametrize(
    "blocks",
    [
        [table("张三|张三曾任青松电子总经理。")],
        [table("金额|公司总部位于苏州。")],
        [table("公司名称|对业绩的影响", f"{COMPANY}|增加了公司的投资收益。")],
        [table("业务板块|主要产品", f"半导体|{BUSINESS}")],
        [table("公司名称|主要业务", f"本公司|{BUSINESS}")],
        [table("公司名称|主要业务", f"青松电子|青松电子从事{BUSINESS}")],
        [Heading("任职情况", 2), CAREER],
        [Heading("董事长", 2), CAREER],
        [Heading("高管", 2), CAREER],
        ["张三", "公司总部位于苏州。"],
    ],
)
def test_other_passages_get_no_name(blocks):
    assert "：" not in "".join(texts(report_with(*blocks).passages))


@pytest.mark.parametrize("block", [table("股东|持股比例"), Paragraph("股东 持股比例", "row")])
def test_tables_without_prose_are_a_report(block):
    report = report_of(Document([block]), "report")
    assert (report.sentences, report.tables) == ([], [block] if isinstance(block, Table) else [])


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([], "no text"),
        ([Paragraph("An English report."), table("a|b")], r"no Chinese text.*read\.$"),
        ([Paragraph("!#$%&", page=1)], "run OCR"),
        ([Heading("年度报告", 1)], "only headings"),
    ],
)
def test_a_document_with_nothing_to_read_is_named_with_the_cause(blocks, cause):
    with pytest.raises(ValueError, match=f"a.txt: .*{cause}"):
        report_of(Document(blocks), "a.txt")
