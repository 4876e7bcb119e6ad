"""Reads a made-up file, and shows its document in forms that are easy to compare."""

from e2cnn_hf.documents.document import Heading, Paragraph, Table
from e2cnn_hf.documents.reading import read_document
from e2cnn_hf.text.sentences import split_sentences


def read_as(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_document(path)


def outline(document):
    """A table as its rows, prose as its text, and any other block as its kind and text."""

    def view(block):
        if isinstance(block, Table):
            return block.rows
        kind = "heading" if isinstance(block, Heading) else block.role
        return block.text if kind == "prose" else (kind, block.text)

    return [view(block) for block in document.blocks]


def placed_sentences(document):
    """Each sentence of the prose that ends in a full stop, with the page and the line on which it begins."""
    for block in document.blocks:
        if isinstance(block, Paragraph) and block.role == "prose":
            for start, end in split_sentences(block.text):
                places = [(block.page, block.line), *(place[1:] for place in block.breaks if place.offset <= start)]
                if block.text[end - 1] == "。":
                    yield block.text[start:end], *places[-1]


def sentences(document):
    return [text for text, _, _ in placed_sentences(document)]
