"""Which files are documents, by the ends of their names, and how large each kind may be."""

from .limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, MAX_TEXT_BYTES

PDF = (".pdf",)
WORD = (".docx", ".docm")
WEB_PAGE = (".html", ".htm", ".shtml", ".xhtml")
MARKDOWN = (".md", ".markdown")
TEXT = (".txt",)
ARCHIVE = (".zip",)
READ = (*PDF, *WORD, *WEB_PAGE, *MARKDOWN, *TEXT)

# These get a message, where any other file in a folder is passed over.
_OTHER_DOCUMENTS = (
    *(".doc", ".wps", ".rtf", ".odt", ".pages", ".mht", ".mhtml", ".ofd", ".caj", ".xps", ".epub", ".tif", ".tiff"),
    *(".xls", ".xlsx", ".et", ".ods", ".ppt", ".pptx", ".dps"),
)
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
REFUSED = (*_OTHER_DOCUMENTS, *_OTHER_ARCHIVES)
KNOWN = (*READ, *ARCHIVE, *REFUSED)

# Downloads often lack their suffix.
PDF_SIGNATURE = b"%PDF-"


def check_suffix(suffix: str) -> None:
    if suffix in (*ARCHIVE, *_OTHER_ARCHIVES):
        where = " inside an archive" if suffix in ARCHIVE else ""
        raise ValueError(f"{suffix} files{where} are not read. Unpack it first.")
    if suffix in (*_OTHER_DOCUMENTS, ".csv"):
        raise ValueError(f"{suffix} files are not read. Save it as PDF, .docx, HTML, Markdown or text.")


def byte_limit(suffix: str) -> int:
    if suffix in TEXT:
        return MAX_TEXT_BYTES
    return MAX_MARKUP_BYTES if suffix in (*WEB_PAGE, *MARKDOWN) else MAX_FILE_BYTES
