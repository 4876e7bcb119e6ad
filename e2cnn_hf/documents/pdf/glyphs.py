"""The characters that a reader of the page sees: no invisible text, and no watermarks."""

import sys
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from .bulk import Floats, Integers, Mask, address, integers, returned, written
from .drawing import WHITE, Drawing, lie_on, lightness

# A page of the smallest print has a tenth of this.
MAX_PAGE_CHARACTERS = 100_000
# In points.
_SMALLEST_LEGIBLE = 2.0
_NO_WIDTH = 0.01
# In quarter turns. A scan is a little askew, and a watermark a lot.
_MOST_TILT = 0.1
_PALE = 0.68
_SPACES = [ord(space) for space in " \t\r\n\xa0\u2002\u2003\u3000"]
# What PDFium gives for a hyphen at a line's end.
_BREAKING_HYPHENS = [0x02, 0xFFFE]


class Glyphs(NamedTuple):
    """In the order of the file. `turns` are quarter turns against the clock, and `scales` multiply the font's size."""

    indices: Integers
    codes: Integers
    boxes: Floats
    turns: Integers
    scales: Floats
    precede_space: Mask
    is_pale: Mask

    def where(self, chosen: Mask) -> "Glyphs":
        return Glyphs._make(column[chosen] for column in self)


def text_page_of(page: pypdfium2.PdfPage, drawing: Drawing) -> closing[pypdfium2.PdfTextPage]:
    """PDFium skips text of no width, as a lone character is if neither the file nor the system has its font.

    A stroke gives it a width, which it keeps when the stroke is taken away again.
    """
    bounds = written("FPDFPageObj_GetBounds", drawing.texts)
    flat = drawing.texts[bounds[:, 2] - bounds[:, 0] < _NO_WIDTH]
    flat = flat[integers("FPDFFont_GetIsEmbedded", integers("FPDFTextObj_GetFont", flat)) == 0]
    modes = integers("FPDFTextObj_GetTextRenderMode", flat)
    integers("FPDFPageObj_SetStrokeWidth", flat, 1)
    integers("FPDFTextObj_SetTextRenderMode", flat, raw.FPDF_TEXTRENDERMODE_STROKE)
    identity = np.array([1, 0, 0, 1, 0, 0], dtype=np.float32)
    integers("FPDFPageObj_TransformF", flat, identity.ctypes.data)
    integers("FPDFTextObj_SetTextRenderMode", flat, modes)
    return closing(page.get_textpage())


def glyphs_of(text_page: pypdfium2.PdfTextPage, drawing: Drawing) -> Glyphs:
    handle, count = address(text_page.raw), text_page.count_chars()
    if count > MAX_PAGE_CHARACTERS:
        raise ValueError(f"a page has over {MAX_PAGE_CHARACTERS:,} characters. Save a copy without that page.")
    codes = integers("FPDFText_GetUnicode", handle, range(count))
    codes[np.isin(codes, _BREAKING_HYPHENS)] = ord("-")
    is_space = np.isin(codes, _SPACES)
    spaces = np.flatnonzero(is_space)
    is_typed_space = np.zeros(count + 1, dtype=bool)
    is_typed_space[spaces] = integers("FPDFText_IsGenerated", handle, spaces) == 0

    indices = np.flatnonzero(~is_space & (codes > ord(" ")) & (codes <= sys.maxunicode))
    boxes = written("FPDFText_GetLooseCharBox", handle, indices)[:, [0, 3, 2, 1]]
    a, b, c, d = written("FPDFText_GetMatrix", handle, indices).T[:4]
    angles = np.nan_to_num(np.arctan2(b, a)) / (np.pi / 2)
    turns = np.rint(angles).astype(np.int64)
    scales = np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), np.finfo(float).tiny)
    is_hidden, is_pale = _faintness(handle, indices, boxes, drawing)
    is_legible = (boxes[:, 2:] - boxes[:, :2]).max(axis=1) >= _SMALLEST_LEGIBLE
    glyphs = Glyphs(indices, codes[indices], boxes, turns % 4, scales, is_typed_space[indices + 1], is_pale)
    return glyphs.where(is_legible & ~is_hidden & (np.abs(angles - turns) <= _MOST_TILT))


def font_sizes(text_page: pypdfium2.PdfTextPage, glyphs: Glyphs) -> Floats:
    return np.abs(returned("FPDFText_GetFontSize", address(text_page.raw), glyphs.indices)) * glyphs.scales


def _faintness(handle: int, indices: Integers, boxes: Floats, drawing: Drawing) -> tuple[Mask, Mask]:
    """Which characters cannot be seen, and which are pale on bare paper."""
    modes = integers("FPDFTextObj_GetTextRenderMode", drawing.texts)
    colours = written("FPDFPageObj_GetFillColor", drawing.texts)
    shades = np.where(modes == raw.FPDF_TEXTRENDERMODE_STROKE, 0, lightness(colours))
    unpainted = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | ((shades > WHITE) & (colours[:, 3] == 0))
    if not (unpainted | (shades > _PALE)).any():
        return np.zeros(len(indices), dtype=bool), np.zeros(len(indices), dtype=bool)

    owners = integers("FPDFText_GetTextObject", handle, indices)
    is_unpainted, is_white, is_pale = (
        np.isin(owners, drawing.texts[chosen]) for chosen in (unpainted, shades > WHITE, shades > _PALE)
    )
    is_pale[is_pale] = ~lie_on(boxes[is_pale], drawing.backdrops)
    if 2 * is_unpainted.sum() > len(indices):  # Recognised text, laid over its scan.
        is_unpainted &= ~lie_on(boxes, drawing.images)
    return is_unpainted | (is_white & is_pale), is_pale
