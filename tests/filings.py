"""Small made-up filings, in every format that is read."""

import io
import zipfile

import docx


def pdf_bytes(pages, trailer=""):
    """A PDF with a line of text for each string of each page. `None` is a page that holds only an image."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{6 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[4 0 R]>>",
        "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor 5 0 R"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>",
        "<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[0 -200 1000 900]/Ascent 880/Descent -120>>",
    ]
    for number, lines in enumerate(pages):
        shown = " ".join(f"<{line.encode('utf-16-be').hex()}> '" for line in lines or ())
        stream = f"BT /F 10 Tf 16 TL 40 800 Td {shown} ET" if lines else "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        page = f"/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents {7 + 2 * number} 0 R"
        objects += [f"<</Type/Page{page}>>", f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream"]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()


def write_docx(path, blocks):
    """A string is a paragraph, and a list is a table's row."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
        else:
            for cell, text in zip(document.add_table(1, len(block)).rows[0].cells, block, strict=True):
                cell.text = text
    document.save(path)
    return path


def write_report(path, *sentences, name="远航科技", full_name=None, code="609999", year=2025, glossary=()):
    cover = [f"{full_name or name + '股份有限公司'} {year} 年年度报告", f"股票简称 {name} 股票代码 {code}"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*cover, *(f"{short} 指 {full}" for short, full in glossary), *sentences]), "utf-8")
    return path


def docx_bytes(body, **parts):
    """A Word document with this XML in its body. Each of `parts` is the XML within another part, such as `styles`."""
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    parts["document"] = f"<w:body>{body}</w:body>"
    return zip_bytes({f"word/{name}.xml": f"<w:{name} {namespaces}>{xml}</w:{name}>" for name, xml in parts.items()})


def zip_bytes(members, encoding=None):
    """An archive of the contents by name. With an `encoding`, the names are written in it unmarked, as by Windows."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(Member(name) if encoding else name, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
