import pytest
from document_views import outline, placed_sentences, read_as


@pytest.fixture
def read(tmp_path):
    return lambda content: read_as(tmp_path / "a.md", content)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("公司从事**芯片**与*封装*，见[公告](http://a.cn)。![图](a.jpg)", "公司从事芯片与封装，见公告。"),
        ("公司从事**芯片（射频）**的设计。", "公司从事芯片（射频）的设计。"),
        ("*ST远航与*ST白鹭合作，尺寸为3*5*8。", "*ST远航与*ST白鹭合作，尺寸为3*5*8。"),
        ("股东张**、李**的证件号为320***12。", "股东张**、李**的证件号为320***12。"),
        (r"增长$2 2 . 2 7 \%$，误差$\pm 3 \mathrm{mm}$。", "增长22.27%，误差±3mm。"),
        ("单价为 $5-$8，合计 US$100。", "单价为 $5-$8，合计 US$100。"),
        ("青松电子<sup>1</sup>用水 5m<sup>3</sup>，A&amp;B[^2]。", "青松电子用水 5m3，A&B。"),
        ("> - 公司位于苏州。", "公司位于苏州。"),
        ("    公司位于苏州。", "公司位于苏州。"),
        ("2. 公司位于苏州。", "2. 公司位于苏州。"),
        ("# 公司位于苏州。", "公司位于苏州。"),
        ("---\ntitle: a\n---\n<!-- image -->\n\n![](data:image/png;base64,AAAA)\n公司位于苏州。", "公司位于苏州。"),
    ],
)
def test_no_markup_is_left(read, source, text):
    assert outline(read(source)) == [text]


def test_a_footnote_is_no_prose(read):
    assert outline(read("[^1]: 数据未经审计。")) == [("footnote", "数据未经审计。")]


def test_where_all_headings_have_one_rank_their_numbering_nests_them(read):
    document = read("# 第一节 概况\n# 一、业务\n（一）芯片\n\n# 用途\n甲。\n# 二、人员\n乙。")
    assert [block.headings for block in document.blocks if block.text.endswith("。")] == [
        ("第一节 概况", "一、业务", "（一）芯片", "用途"),
        ("第一节 概况", "二、人员"),
    ]


def test_ranks_that_differ_nest_the_headings(read):
    assert read("# 报告\n## 业务\n### 芯片\n## 人员\n一、董事\n\n甲。").blocks[-1].headings == (
        "报告",
        "人员",
        "一、董事",
    )


@pytest.mark.parametrize(
    "table",
    [
        "| 名称 | 地点 | 比例 |\n|---|:-:|--|\n| **青松** | | 51 |",
        "名称 | 地点 | 比例\n--- | --- | ---\n青松 | | 51",
        "| 名称 | 地点 | 比例 |\n|-|\n青松 | | 51 |",
        "<html><body><table><tr><td>名称<td>地点<td>比例\n\n<tr><td>青松<td><td>$5 1$</table></body></html>",
    ],
)
def test_a_table_between_other_blocks_without_blank_lines(read, table):
    rows = [["名称", "地点", "比例"], ["青松", "", "51"]]
    assert outline(read(f"如下。\n{table}\n# 其他")) == ["如下。", rows, ("heading", "其他")]


def test_a_ragged_table_loses_no_cell(read):
    assert outline(read("| 名称 |\n|-|-|\n| 青松\\|白鹭 | 甲<br>乙\n丙 | 51 |")) == [
        [["名称", "", ""], ["青松|白鹭", "甲\n乙\n丙", "51"]]
    ]


def test_a_dump_of_pages_is_read_as_wrapped_text(read):
    pages = [
        "公司总部位于苏州，属于集成电路行业。公司主要从事芯片\n设计，产品包括射频芯片。全资子公司青松电子位于成都，主",
        "要从事电子元器件分销业务。控股子公司蓝海封测位于无锡，\n从事封装测试。",
    ]
    source = "".join(f"## 第{n}页\n\n远航科技 招股说明书\n1-1-{n}\n{page}\n\n" for n, page in enumerate(pages, 1))
    assert list(placed_sentences(read(source)))[2:] == [
        ("全资子公司青松电子位于成都，主要从事电子元器件分销业务。", 1, 6),
        ("控股子公司蓝海封测位于无锡，从事封装测试。", 2, 12),
    ]
