"""What one upload may ask of the machine. docs/limits.md states the same figures."""

LARGEST_FILE = 100 * 1024 * 1024
LARGEST_UNPACKED = 100 * 1024 * 1024  # the XML inside a Word file
LARGEST_ARCHIVE = 500 * 1024 * 1024  # all that a ZIP or an email holds, unpacked
MOST_MEMBERS = 1000
DEEPEST_ARCHIVE = 4  # a ZIP in a forwarded email in an email in a ZIP
MOST_PARTS = 500  # contracts in one file
MOST_PAGES = 3000
MOST_PIXELS = 250_000_000  # in a photo, or in one page of a TIFF
LONGEST_TEXT = 15_000_000  # characters: 3,000 dense pages
READING_SECONDS = 120  # of processor time, so that a busy server refuses no file that an idle one would read
WAITING_FACTOR = 10  # times a limit on processor time, by the clock
READING_MEMORY = 2 * 1024**3  # bytes that a parser may take on top of what it holds when idle
OCR_SECONDS_A_PAGE = 120  # of processor time
MOST_OCR_FAILURES = 3  # pages in a row that run out of time or crash, after which OCR gives up on those behind them
FETCH_SECONDS = 60
MOST_REDIRECTS = 5

TOO_LONG = f"The file has more text than the limit of {LONGEST_TEXT:,} characters. Split it."
TOO_DEEP = f"It lies inside more than the limit of {DEEPEST_ARCHIVE} archives or emails. Take it out, and add it."
TOO_MUCH_MEMORY = f"Reading needs more memory than the limit of {READING_MEMORY >> 30} GB. Split the file."
