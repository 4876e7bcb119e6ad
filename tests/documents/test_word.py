import docx
import pytest
from document_views import outline, read_as
from filings import docx_bytes, zip_bytes

from e2cnn_hf.documents.document import Cell
from e2cnn_hf.documents.reading import read_document


@pytest.fixture
def read(tmp_path):
    return lambda body, **parts: read_as(tmp_path / "a.docx", docx_bytes(body, **parts))


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def test_headings_merged_cells_and_headers(tmp_path):
    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "远航科技 2025 年年度报告"
    file.add_heading("业务", 1)
    file.add_heading("子公司", 2)
    file.add_paragraph("子公司一览", "Caption")
    table = file.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "名称"
    table.cell(0, 1).merge(table.cell(0, 2)).text = "比例"
    table.cell(2, 0).text = "青松电子"
    file.save(tmp_path / "a.docx")

    document = read_document(tmp_path / "a.docx")
    assert outline(document)[2:] == [
        ("caption", "子公司一览"),
        [["名称", "比例", "比例"], ["名称", "", ""], ["青松电子", "", ""]],
    ]
    assert document.blocks[-1].cells[:2] == (Cell("名称", 0, 0, row_span=2), Cell("比例", 0, 1, column_span=2))
    assert document.blocks[-1].headings == ("业务", "子公司")
    assert document.furniture == ["远航科技 2025 年年度报告"]


def test_a_style_inherits_being_a_heading(read):
    styles = """<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="a"><w:name w:val="章"/><w:basedOn w:val="1"/></w:style>
    <w:style w:styleId="b"><w:name w:val="循环"/><w:basedOn w:val="b"/></w:style>"""
    body = "".join(f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run("业务")}</w:p>' for style in "abc")
    assert outline(read(body, styles=styles)) == [("heading", "业务"), "业务", "业务"]


def test_a_text_box_is_read_once_and_splits_no_sentence(read):
    box = f"<w:txbxContent><w:p>{run('远航科技')}</w:p></w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert outline(read(f"<w:p>{run('公司位于')}<w:r>{both}</w:r>{run('苏州。')}</w:p>")) == [
        "远航科技",
        "公司位于苏州。",
    ]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out(read):
    runs = f"""{run("公司")}<w:del>{run("曾经")}</w:del><w:ins>{run("位于")}</w:ins>{run("水印", "<w:vanish/>")}
    <w:moveFrom>{run("杭州")}</w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>
    <w:sdt><w:sdtContent>{run("苏州。")}</w:sdtContent></w:sdt>"""
    assert outline(read(f"<w:p>{runs}</w:p>")) == ["公司位于苏州。"]


def test_a_dangling_relationship_does_no_harm(tmp_path):
    word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    parts = {
        "_rels/.rels": '<Relationships><Relationship Type="a/officeDocument" Target="/word/b.xml"/></Relationships>',
        "word/_rels/b.xml.rels": '<Relationships><Relationship Type="a/image" Target="../NULL"/></Relationships>',
        "word/b.xml": f'<w:document xmlns:w="{word}"><w:body><w:p>{run("公司位于苏州。")}</w:p></w:body></w:document>',
    }
    assert outline(read_as(tmp_path / "a.docx", zip_bytes(parts))) == ["公司位于苏州。"]


def test_a_numbered_heading_without_a_style_is_not_joined_to_its_text(read):
    texts = ["（一）研发：创新驱动，两大领域齐头并进稳步增长", "公司坚持创新。"]
    assert outline(read("".join(f"<w:p>{run(text)}</w:p>" for text in texts))) == [("heading", texts[0]), texts[1]]
