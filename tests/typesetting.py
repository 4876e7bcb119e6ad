"""Makes PDFs with each piece of text and each rule where a test wants it, in points from the top left corner."""

import zlib
from itertools import accumulate

import pypdfium2

from e2cnn_hf.documents.document import Paragraph, Table
from e2cnn_hf.documents.pdf.layout import laid_out, pages_of
from e2cnn_hf.documents.pdf.sheets import sheets_of

WIDTH, HEIGHT = 595, 842
SIZE, LEADING = 10, 16
IMAGE = f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
BOLD, INVISIBLE, WHITE, PALE = "0.3 w 2 Tr", "3 Tr", "1 g", "0.85 g"
LEVEL, DIAGONAL, UPWARDS = "1 0 0 1", "0.707 0.707 -0.707 0.707", "0 1 -1 0"

_FONT = [
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[4 0 R]>>",
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor 5 0 R/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>",
    "<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[0 -200 1000 900]/Ascent 880/Descent -120>>",
]


def text(x, y, words, size=SIZE, style="", turn=LEVEL):
    """`y` is its baseline."""
    return f"q BT /F {size} Tf {style} {turn} {x} {HEIGHT - y} Tm <{words.encode('utf-16-be').hex()}> Tj ET Q\n"


def lines(x, y, texts, size=SIZE):
    return "".join(text(x, y + n * LEADING, words, size) for n, words in enumerate(texts))


def wrapped(words, width):
    return [words[start : start + width] for start in range(0, len(words), width)]


def stroke(x, y, other_x, other_y):
    return f"0.5 w {x} {HEIGHT - y} m {other_x} {HEIGHT - other_y} l S\n"


def fill(x, y, width, height, grey=0):
    return f"q {grey} g {x} {HEIGHT - y - height} {width} {height} re f Q\n"


def frame(x, y, width, height):
    return f"0.5 w {x} {HEIGHT - y - height} {width} {height} re S\n"


def table(x, y, widths, rows, border=frame):
    """A cell is its text, with its lines parted by `|`, or that with its spans as (text, rows, columns).

    None stands where another cell reaches.
    """
    rows = [[cell if isinstance(cell, tuple) or cell is None else (cell, 1, 1) for cell in row] for row in rows]
    heights = [8 + 12 * max(cell[0].count("|") + 1 for cell in [*row, ("",)] if cell) for row in rows]
    xs, ys = list(accumulate(widths, initial=x)), list(accumulate(heights, initial=y))
    drawn = []
    for r, row in enumerate(rows):
        for c, (words, down, across) in ((c, cell) for c, cell in enumerate(row) if cell):
            drawn.append(border(xs[c], ys[r], xs[c + across] - xs[c], ys[r + down] - ys[r]))
            drawn += [text(xs[c] + 5, ys[r] + 14 + 12 * n, line) for n, line in enumerate(words.split("|")) if line]
    return "".join(drawn)


def no_border(x, y, width, height):
    return ""


def underline(x, y, width, height):
    return stroke(x, y + height, x + width, y + height)


def pdf(*pages, rotate=0, forms=(), trailer="", repeat=1):
    """Each page and form is a content stream, or one that is already deflated. Form n is drawn by `/Xn Do`."""
    streams = [each if isinstance(each, bytes) else zlib.compress(each.encode()) for each in (*forms, *pages)]
    first_stream = 3 + len(_FONT)
    first_page = first_stream + len(streams)
    named = "".join(f"/X{n} {first_stream + n} 0 R" for n in range(len(forms)))
    resources = f"/Resources<</Font<</F 3 0 R>>/XObject<<{named}>>>>"
    paper = f"[0 0 {WIDTH} {HEIGHT}]"
    kids = " ".join(f"{first_page + n} 0 R" for n in range(len(pages) * repeat))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages) * repeat}/Kids[{kids}]>>", *_FONT]
    for n, stream in enumerate(streams):
        kind = f"/Subtype/Form/BBox{paper}{resources}" if n < len(forms) else ""
        objects.append(
            f"<<{kind}/Filter/FlateDecode/Length {len(stream)}>>\nstream\n{stream.decode('latin-1')}\nendstream"
        )
    for contents in [*range(first_stream + len(forms), first_page)] * repeat:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox{paper}/Rotate {rotate}{resources}/Contents {contents} 0 R>>"
        )
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode("latin-1")


def read(*pages, **settings):
    """As `read_pdf` does, but without the time that its process takes to start."""
    with pypdfium2.PdfDocument(pdf(*pages, **settings)) as document:
        sheets = [sheet for number, page in enumerate(document, 1) for sheet in sheets_of(page, number)]
    return laid_out(list(pages_of(sheets)))


def paragraphs(document, role="prose"):
    return [block.text for block in document.blocks if isinstance(block, Paragraph) and block.role == role]


def tables(document):
    return [block.rows for block in document.blocks if isinstance(block, Table)]
