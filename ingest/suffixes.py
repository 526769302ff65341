"""Which of the files in a folder or an archive are taken. One that is named outright may have any name."""

SUFFIXES = frozenset(
    """
    .pdf .docx .docm .dotx .doc .dot .rtf .odt .txt .md .markdown .html .htm .mht .mhtml .png .jpg .jpeg .tif .tiff
    .zip .eml .msg
    """.split()
)
FORMATS = "PDF, Word, OpenDocument, RTF, HTML, text, image, ZIP or email"
NOT_A_CONTRACT = f"It is not a {FORMATS} file."


def is_clutter(name: str) -> bool:
    """What systems and programs leave beside a person's files: hidden ones, thumbnails and Word's locks."""
    return name.startswith((".", "~$")) or name.lower() in ("__macosx", "thumbs.db", "desktop.ini", "smime.p7s")
