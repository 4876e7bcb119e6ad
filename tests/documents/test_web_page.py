import pytest
from document_views import outline, read_as


@pytest.fixture
def read(tmp_path):
    return lambda content: read_as(tmp_path / "a.html", content)


def test_a_page_inside_a_layout_table(read):
    html = """<meta charset="gbk"><style>p { content: "这不是正文，不要读。" }</style>
    <h2>一、概况，以及其他需要说明的重要情况</h2>
    <table><tr><td>首页<td><p>公司从事<b>芯片</b>
        设计，与 Blue
        Sea 合作&amp;共赢。<p>这一段在页末被截断了，后面的半句话留在了下一页的第一个段</p><div>落里面。</div>
        <table><caption>释义</caption><tr><td>青松电子<td>指<td>成都青松电子有限公司<tr><td>收入<td>增长。</table>
    </table><script>alert("这也不是正文，不要读。")</script>"""
    assert outline(read(html.encode("gbk"))) == [
        ("heading", "一、概况，以及其他需要说明的重要情况"),
        "首页",
        "公司从事芯片设计，与 Blue Sea 合作&共赢。",
        "这一段在页末被截断了，后面的半句话留在了下一页的第一个段落里面。",
        ("caption", "释义"),
        [["青松电子", "指", "成都青松电子有限公司"], ["收入", "增长。", ""]],
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td>{0}<tr><td></table>",
        "<table><tr><td>&nbsp;<td>{0}<td></table>",
        "<table><tr><td>首页<td><h1>公告</h1>{0}</table>",
        "<table><tr><td>首页<td>" + "{0}" * 50 + "</table>",
        "<tr><td>{0}",
    ],
)
def test_layout_tables_are_not_tables(read, html):
    assert "公司位于苏州。" in outline(read(html.format("<p>公司位于苏州。</p>")))


def test_hidden_text_is_left_out(read):
    html = '<p>公司<span style="DISPLAY: none">水印</span>位于苏州。<div hidden><table><tr><td>甲<td>乙</table></div>'
    assert outline(read(html)) == ["公司位于苏州。"]


def test_a_cell_keeps_its_paragraphs_but_not_the_line_breaks_of_the_source(read):
    assert outline(read("<table><tr><td>成都青松\n电子<td><p>董事<p>总经理</table>")) == [
        [["成都青松电子", "董事\n总经理"]]
    ]


def test_headings_that_a_converter_keeps_in_attributes(read):
    document = read('<div type="paragraph" title="一、概况"><div type="content">公司位于苏州。</div></div>')
    assert document.blocks[-1].headings == ("一、概况",)


def test_a_title_that_the_page_repeats_stays_once(read):
    html = "<title>远航科技年度报告</title><h1>远航科技年度报告</h1><p>公司位于苏州。"
    assert outline(read(html)) == [("heading", "远航科技年度报告"), "公司位于苏州。"]
