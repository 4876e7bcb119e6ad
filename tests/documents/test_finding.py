from concurrent.futures import ThreadPoolExecutor

import pytest
from document_views import outline, read_as
from filings import zip_bytes

from e2cnn_hf.documents import formats, sources
from e2cnn_hf.documents.finding import find_documents
from e2cnn_hf.documents.reading import read_document

TEXT = "公司总部位于苏州。"


def found_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return find_documents([folder], is_output=lambda path: path.name == "index.html")


def test_all_that_looks_like_a_document_is_found_under_its_shortest_name(tmp_path):
    wanted = ["a.md", "b.WPS", "c.rar", "d.xlsx", "x/e.pdf", "y/e.pdf"]
    others = ["a.jpg", "a.json", ".a.pdf", "~$a.docx", ".git/a.txt", "index.html"]
    documents, failures = found_in(tmp_path, dict.fromkeys(wanted + others, b"") | {"z/download": b"%PDF-1.4"})
    assert (list(documents), failures) == (sorted([*wanted, "download"]), [])


@pytest.mark.parametrize("encoding", [None, "gbk", "utf-8", "big5"])
def test_the_reports_in_an_archive_are_named_after_it(tmp_path, encoding):
    names = ["年度公告/青松公司第一季度公告.txt", "年度公告/其他/金山食品有限公司公告.md"]
    members = dict.fromkeys([*names, "年度公告/", "__MACOSX/._a.txt", "logo.png"], TEXT)
    documents, failures = found_in(tmp_path, {"a.zip": zip_bytes(members, encoding)})
    assert (set(documents), failures) == ({f"a.zip/{name}" for name in names}, [])
    assert [outline(read_document(source)) for source in documents.values()] == [[TEXT], [TEXT]]


def test_a_member_that_cannot_be_read_is_named_and_spares_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "MAX_TEXT_BYTES", 1000)
    members = {"big.txt": "a" * 2000, "good.txt": TEXT, "inner.zip": "", "old.doc": ""}
    documents, _ = found_in(tmp_path, {"a.zip": zip_bytes(members)})
    for name, cause in {"big.txt": "unpacks to over", "inner.zip": "Unpack it", "old.doc": "Save it as"}.items():
        with pytest.raises(ValueError, match=f"a.zip/{name}: .*{cause}"):
            read_document(documents[f"a.zip/{name}"])
    assert outline(read_document(documents["a.zip/good.txt"])) == [TEXT]


def test_an_archive_that_gives_nothing_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_HARMLESS_BYTES", 1000)
    files = {"a.zip": b"PK", "b.zip": zip_bytes({"a.png": ""}), "c.zip": zip_bytes({"a.pdf": "0" * 10**6})}
    documents, failures = found_in(tmp_path, files)
    assert not documents
    for failure, cause in zip(
        failures, ["a.zip: it is broken", "b.zip: this archive", "c.zip: it unpacks"], strict=True
    ):
        assert cause in failure


def test_an_archive_of_one_report_is_that_report(tmp_path):
    assert outline(read_as(tmp_path / "a.zip", zip_bytes({"a.txt": TEXT}))) == [TEXT]
    with pytest.raises(ValueError, match="holds 2 documents"):
        read_as(tmp_path / "a.zip", zip_bytes({"a.txt": TEXT, "b.txt": TEXT}))


def test_members_are_read_from_several_threads(tmp_path):
    texts = {f"{number:02}.{('md', 'html', 'txt')[number % 3]}": f"公司有{number}家子公司。" for number in range(40)}
    documents, _ = found_in(tmp_path, {"a.zip": zip_bytes(texts), "b.zip": zip_bytes(texts)})
    with ThreadPoolExecutor(8) as pool:
        assert list(map(outline, pool.map(read_document, documents.values()))) == [[t] for t in texts.values()] * 2
