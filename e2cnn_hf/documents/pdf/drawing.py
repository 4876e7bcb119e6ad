"""What a page draws besides its characters, in the PDF's own coordinates. A box is left, bottom, right, top."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from .bulk import Floats, Integers, Mask, address, integers, written

# In points. Word draws a table's borders as rectangles, and PDFium counts a stroke's width twice.
_THICKEST_RULE = 4.0
_MOST_SLANT = 0.5
# More than this on one page is a picture, such as a map.
_MOST_SEGMENTS = 20_000
_RECTANGLE_SEGMENTS = 5
WHITE = 0.97
_LUMINANCE = np.array([0.299, 0.587, 0.114])


class Drawing(NamedTuple):
    """`texts` are handles. `strokes` are the boxes of straight lines, and `backdrops` those of images and fills."""

    texts: Integers
    strokes: Floats
    backdrops: Floats
    images: Floats


def drawing_of(page: pypdfium2.PdfPage) -> Drawing:
    count = raw.FPDFPage_CountObjects(page)
    layers = _layers(integers("FPDFPage_GetObject", address(page.raw), range(count)), np.eye(3))
    return Drawing(*map(np.concatenate, zip(*layers, strict=True)))


def lightness(colours: Floats) -> Floats:
    """From 0 for black to 1 for white, of RGBA colours on white paper. NaN for a pattern."""
    return 1 - (1 - colours[:, :3] @ _LUMINANCE / 255) * colours[:, 3] / 255


def transformed(boxes: Floats, matrix: Floats) -> Floats:
    """Under a matrix of 3 by 3, for row vectors, that turns by quarters if at all."""
    one, other = (corner @ matrix[:2, :2] + matrix[2, :2] for corner in (boxes[:, :2], boxes[:, 2:]))
    return np.hstack([np.minimum(one, other), np.maximum(one, other)])


def lie_on(boxes: Floats, backdrops: Floats) -> Mask:
    """Whether each box has its centre on one of the backdrops."""
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    covered = np.zeros(len(boxes), dtype=bool)
    for left, bottom, right, top in backdrops if len(boxes) else ():
        covered |= (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    return covered


def _layers(objects: Integers, matrix: Floats) -> Iterator[Drawing]:
    """The objects themselves, and then those of each form among them."""
    kinds = integers("FPDFPageObj_GetType", objects)

    def boxes(kind: int) -> Floats:
        return transformed(written("FPDFPageObj_GetBounds", objects[kinds == kind]), matrix)

    paths, bounds = objects[kinds == raw.FPDF_PAGEOBJ_PATH], boxes(raw.FPDF_PAGEOBJ_PATH)
    is_dot = _sides(bounds).max(axis=1) <= _THICKEST_RULE
    dots, paths, bounds = bounds[is_dot], paths[~is_dot], bounds[~is_dot]
    is_filled, is_stroked = written("FPDFPath_GetDrawMode", paths).T > 0
    is_filled &= ~(lightness(written("FPDFPageObj_GetFillColor", paths)) > WHITE)
    is_stroked[is_stroked] = ~(lightness(written("FPDFPageObj_GetStrokeColor", paths[is_stroked])) > WHITE)
    is_drawn, is_thin = is_filled | is_stroked, _are_thin(bounds)
    outlines = _lines_within(paths[is_drawn & ~is_thin], is_stroked[is_drawn & ~is_thin], matrix)
    images = boxes(raw.FPDF_PAGEOBJ_IMAGE)
    yield Drawing(
        objects[kinds == raw.FPDF_PAGEOBJ_TEXT],
        np.vstack([bounds[is_drawn & is_thin], outlines, dots, images[_are_thin(images)]]),
        np.vstack([bounds[is_filled & ~is_thin], images, boxes(raw.FPDF_PAGEOBJ_SHADING)]),
        images[~_are_thin(images)],
    )
    forms = objects[kinds == raw.FPDF_PAGEOBJ_FORM]
    for form, count, own in zip(forms, integers("FPDFFormObj_CountObjects", forms), _matrices(forms), strict=True):
        yield from _layers(integers("FPDFFormObj_GetObject", int(form), range(count)), own @ matrix)


def _matrices(objects: Integers) -> Floats:
    matrices = np.tile(np.eye(3), (len(objects), 1, 1))
    matrices[:, :, :2] = written("FPDFPageObj_GetMatrix", objects).reshape(-1, 3, 2)
    return matrices


def _sides(boxes: Floats) -> Floats:
    return boxes[:, 2:] - boxes[:, :2]


def _are_thin(boxes: Floats, thickness: float = _THICKEST_RULE) -> Mask:
    return _sides(boxes).min(axis=1) <= thickness


def _lines_within(paths: Integers, is_stroked: Mask, matrix: Floats) -> Floats:
    """The straight sides of stroked paths, and the thin shapes of filled ones. One filled rectangle is only shading."""
    counts = integers("FPDFPath_CountSegments", paths)
    wanted = np.flatnonzero(is_stroked | (counts > _RECTANGLE_SEGMENTS))
    # The simplest first, so that a map does not crowd out the table beside it.
    wanted = wanted[np.argsort(counts[wanted], kind="stable")]
    wanted = wanted[(np.cumsum(counts[wanted]) <= _MOST_SEGMENTS) & (counts[wanted] > 0)]
    if not len(wanted):
        return np.empty((0, 4))
    paths, counts, is_stroked = paths[wanted], counts[wanted], is_stroked[wanted]
    owners = np.repeat(np.arange(len(paths)), counts)
    segments = integers("FPDFPath_GetPathSegment", paths[owners], np.concatenate([np.arange(n) for n in counts]))
    matrices = (_matrices(paths) @ matrix)[owners]
    points = np.einsum("ni,nij->nj", written("FPDFPathSegment_GetPoint", segments), matrices[:, :2, :2])
    points += matrices[:, 2, :2]
    kinds = integers("FPDFPathSegment_GetType", segments)

    sides = np.hstack([np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])])
    sides = sides[(kinds[1:] == raw.FPDF_SEGMENT_LINETO) & is_stroked[owners[1:]]]
    starts = np.flatnonzero(kinds == raw.FPDF_SEGMENT_MOVETO)
    shapes = np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
    return np.vstack([sides[_are_thin(sides, _MOST_SLANT)], shapes[_are_thin(shapes)]])
