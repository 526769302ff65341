import pymupdf

from ingest.ocr.language_data import language_folder
from ingest.parsers import Parsers


def test_what_tesseract_prints_stays_out_of_the_log(capfd):
    """It complains of a missing language on standard error, as it does of a line too thin to read."""
    page = pymupdf.open().new_page(width=300, height=60)
    page.insert_text((20, 30), "The rent is due on the first day of each month.")
    picture, parsers = page.get_pixmap(dpi=200).tobytes(), Parsers(1)
    try:
        found = parsers.recognise(picture, "image/png", 1, language_folder("eng"), "eng+zz")
    finally:
        parsers.close()
    assert "rent" in [word.text for word in found.words]
    assert capfd.readouterr() == ("", "")
