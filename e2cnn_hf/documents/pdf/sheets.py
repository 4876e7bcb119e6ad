"""From PDFium's page to a `Sheet`: turned upright, with its characters in runs and its strokes in rules."""

import ctypes
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pypdfium2
from pypdfium2 import raw

from .bulk import Floats, Mask, address, integers, written
from .drawing import drawing_of, lie_on, transformed
from .geometry import Rule, Run, Sheet
from .glyphs import Glyphs, font_sizes, glyphs_of, text_page_of
from .strokes import rules_of

# Fewer characters than this on a page with an image are a stamp or a page number, laid over a scan.
_SCAN_CHARACTERS = 50
# Fewer characters than this that run another way are a side tab or a running header, and no text of their own.
_FEWEST_TURNED = 120
# In ems.
_WORD_GAP = 0.12
_WIDEST_TRACKING = 0.6
_MOST_KERNING = 0.6
_LEAST_SIZE = 0.33
_MOST_SHIFT = 0.2
_MIDDLE_ABOVE_BASELINE = 0.35
_WATERMARK_SIZE = 1.5
_WATERMARK_TILES = 3
_BOLD_WORDS = (b"bold", b"black", b"heavy", b"simhei", "黑体".encode(), "黑体".encode("gbk"))
_LONGEST_FONT_NAME = 256
# For each quarter turn of the text, the matrix that sets it upright, with y going down.
_UPRIGHT = np.array([[[1, 0], [0, -1]], [[0, 1], [1, 0]], [[-1, 0], [0, 1]], [[0, -1], [-1, 0]]])


def sheets_of(page: pypdfium2.PdfPage, number: int) -> Iterator[Sheet]:
    """One sheet, or one for each way that much of its text runs."""
    page.set_rotation(0)  # The text's own angle counts, and PDFium would store turned lines backwards.
    paper = np.array([page.get_bbox()])
    drawing = drawing_of(page)
    with text_page_of(page, drawing) as text_page:
        glyphs = glyphs_of(text_page, drawing)
        glyphs = glyphs.where(lie_on(glyphs.boxes, paper))
        is_scan = len(glyphs.codes) < _SCAN_CHARACTERS and len(drawing.images) > 0
        counts = Counter(glyphs.turns.tolist())
        main_turn = max(counts, key=counts.__getitem__, default=0)
        minor_turns = [turn for turn, count in counts.items() if turn != main_turn and count < _FEWEST_TURNED]
        for turn in sorted({main_turn, *counts} - {*minor_turns}):
            matrix = _upright(paper, turn)
            horizontals, verticals = rules_of(transformed(drawing.strokes, matrix))
            runs = _runs(text_page, glyphs.where(glyphs.turns == turn), matrix, verticals)
            sideways = [
                _turned(run, np.linalg.inv(_upright(paper, other)) @ matrix)
                for other in (minor_turns if turn == main_turn else ())
                for run in _runs(text_page, glyphs.where(glyphs.turns == other), _upright(paper, other), [])
            ]
            width, height = transformed(paper, matrix)[0, 2:].tolist()
            yield Sheet(number, width, height, runs, sideways, horizontals, verticals, is_scan)


def _upright(paper: Floats, turn: int) -> Floats:
    matrix = np.eye(3)
    matrix[:2, :2] = _UPRIGHT[turn]
    matrix[2, :2] = -transformed(paper, matrix)[0, :2]
    return matrix


def _turned(run: Run, matrix: Floats) -> Run:
    left, top, right, bottom = transformed(np.array([[run.left, run.top, run.right, run.bottom]]), matrix)[0].tolist()
    return run._replace(left=left, right=right, middle=(top + bottom) / 2)


def _runs(text_page: pypdfium2.PdfTextPage, glyphs: Glyphs, matrix: Floats, verticals: list[Rule]) -> list[Run]:
    if not len(glyphs.codes):
        return []
    left, top, right, bottom = transformed(glyphs.boxes, matrix).T
    ems = np.maximum(bottom - top, np.finfo(float).eps)
    gaps = (left[1:] - right[:-1]) / ems[1:]
    in_line = (np.maximum(np.abs(np.diff(top)), np.abs(np.diff(bottom))) < _MOST_SHIFT * ems[1:]) & (
        gaps > -_MOST_KERNING
    )
    tracking = _tracking(glyphs, gaps, in_line)
    between_rules = np.searchsorted([rule.position for rule in verticals], (left + right) / 2)
    goes_on = in_line & (gaps < tracking[:-1] + _WORD_GAP) & (np.diff(between_rules) == 0)
    goes_on &= ~glyphs.precede_space[:-1] & (glyphs.is_pale[1:] == glyphs.is_pale[:-1])
    goes_on &= glyphs.codes[1:] != ord("（")  # PDFium may store it before a narrow letter that it overlaps.
    goes_on |= (glyphs.boxes[1:] == glyphs.boxes[:-1]).all(axis=1)  # A ligature, or a surrogate pair.
    is_first, is_last = np.append(True, ~goes_on), np.append(~goes_on, True)

    firsts = glyphs.where(is_first)
    sizes = font_sizes(text_page, firsts)
    sizes = np.where(sizes > _LEAST_SIZE * ems[is_first], sizes, ems[is_first])  # A Type 3 font has a scale of its own.
    origins = written("FPDFText_GetCharOrigin", address(text_page.raw), firsts.indices)
    middles = origins @ matrix[:2, 1] + matrix[2, 1] - _MIDDLE_ABOVE_BASELINE * sizes
    rights = (right + tracking * ems)[is_last]
    columns = (left[is_first], rights, middles, sizes, _are_bold(text_page, firsts))
    runs = list(map(Run, _texts(glyphs, is_last), *(column.tolist() for column in columns)))
    runs = _without_watermarks(runs, firsts.is_pale) if firsts.is_pale.any() else runs
    return [run for run in runs if run.text.strip()]


def _tracking(glyphs: Glyphs, gaps: Floats, in_line: Mask) -> Floats:
    """The gap that usually follows each character on this page. Latin and Chinese type are spaced apart."""
    is_latin = glyphs.codes <= ord("~")
    tracking = np.zeros(len(is_latin))
    for script in (is_latin, ~is_latin):
        usual = np.sort(gaps[in_line & script[1:] & script[:-1] & (gaps < _WIDEST_TRACKING)])
        tracking[script] = max(usual[len(usual) // 2], 0) if len(usual) else 0
    return tracking


def _texts(glyphs: Glyphs, is_last: Mask) -> list[str]:
    """A run keeps the space that was typed after it."""
    codes = np.column_stack([glyphs.codes, glyphs.precede_space * ord(" "), is_last * ord("\n")])
    text = codes[codes > 0].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore").split("\n")[:-1]


def _are_bold(text_page: pypdfium2.PdfTextPage, glyphs: Glyphs) -> Mask:
    """By the font's name, or because it is stroked as well as filled, as Word does with a font that has no bold."""
    owners = integers("FPDFText_GetTextObject", address(text_page.raw), glyphs.indices)
    fonts = integers("FPDFTextObj_GetFont", owners)
    bold_fonts = [font for font in set(fonts.tolist()) if _is_bold_font(font)]
    is_stroked = integers("FPDFTextObj_GetTextRenderMode", owners) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    return is_stroked | np.isin(fonts, bold_fonts)


def _is_bold_font(font: int) -> bool:
    name = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
    raw.FPDFFont_GetBaseFontName(ctypes.cast(font, raw.FPDF_FONT), name, len(name))
    return any(word in name.value or word in name.value.lower() for word in _BOLD_WORDS)


def _without_watermarks(runs: list[Run], is_pale: Mask) -> list[Run]:
    """A level watermark is pale, and either large or tiled."""
    sizes = sorted(run.size for run, pale in zip(runs, is_pale, strict=True) if not pale)
    large = _WATERMARK_SIZE * sizes[len(sizes) // 2] if sizes else np.inf
    tiles = Counter(run.text for run, pale in zip(runs, is_pale, strict=True) if pale)
    return [
        run
        for run, pale in zip(runs, is_pale, strict=True)
        if not (pale and (run.size >= large or tiles[run.text] >= _WATERMARK_TILES))
    ]
