import io

import pytest

from e2cnn_hf import files

TEXTS = [
    "远航科技从事物流。",
    "远航科技主要从事芯片设计，并与华东理工大学合作。\n蓝海医药位于苏州。\n",
    '{"text": "*ST远航（600000）持有ABC Ltd. 51%的股权。"}\n',
    "★☆■□√ 适用 □不适用 ※※※ ①②③ ……\n" * 3 + "远航科技从事物流。",
    "白鹭食品位于杭州。",
    "苏州",
    "《证",
    "",
]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_encodings(text, encoding):
    assert files.decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("text", ["遠航科技從事物流。", '{"text": "公司總部位於蘇州，屬於集成電路行業。"}'])
def test_big5(text):
    assert files.decode(text.encode("big5"), "a.txt") == text


def test_stray_nuls_are_dropped():
    assert files.decode("远航科技\0从事物流。\0\0\0".encode(), "a.txt") == "远航科技从事物流。"


def test_odd_characters_do_not_make_utf8_pass_for_something_else():
    text = "远航😀😀😀\x1b[31m𠮷\u200b\ue000\ue001科技"
    assert files.decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("content", [bytes(range(256)) * 4, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\xff\xfe\xd8\0"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(ValueError, match=r"a\.txt is not plain text"):
        files.decode(content, "a.txt")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_line_ends_and_blank_rows(line_end):
    text = line_end.join(["", '{"a": "\u2028"}', " ", '{"a": 2}', ""])
    assert list(files.json_lines(text, "a.jsonl")) == [(2, {"a": "\u2028"}), (4, {"a": 2})]


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(ValueError, match="larger than 1 MB"):
        files.read_text(io.BytesIO(b"a" * 2**21), "a.txt")
