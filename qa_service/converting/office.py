"""Has LibreOffice print a Word file as a PDF."""

import os
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from qa_service.errors import Conflict, InvalidInput

CONVERTING_SECONDS = 180
_PROGRAMS = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
_AT_ONCE = threading.BoundedSemaphore(2)  # each takes some 200 MB
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
</item>
</oor:items>
"""
_INSTEAD = "Or export it as PDF from Word, and use that."


def word_as_pdf(data: bytes) -> bytes:
    """Give it what `self_contained` made."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise Conflict(
            "Converting a Word file needs LibreOffice where the server runs. Install it: `apt install"
            " libreoffice-writer` on Debian or Ubuntu, `brew install --cask libreoffice` on macOS, or from"
            f" libreoffice.org. {_INSTEAD}"
        )
    with _AT_ONCE, TemporaryDirectory(prefix="pincite-") as name:
        folder = Path(name)
        (folder / "profile" / "user").mkdir(parents=True)  # its own: two that share one do not both run
        (folder / "profile" / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
        (folder / "contract.docx").write_bytes(data)
        _run(program, folder)
        if not (made := folder / "contract.pdf").exists():
            raise InvalidInput(f"LibreOffice could not open the file. Check that its Writer is installed. {_INSTEAD}")
        return made.read_bytes()


def _run(program: str, folder: Path) -> None:
    options = ["--headless", "--norestore", "--infilter=MS Word 2007 XML", "--convert-to", "pdf", "contract.docx"]
    with subprocess.Popen(
        [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", *options],
        cwd=folder,
        # None of the server's secrets, and no copy of the contract outside the folder.
        env={"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            process.wait(CONVERTING_SECONDS)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # the launcher has a child
            raise InvalidInput(f"LibreOffice took over {CONVERTING_SECONDS} s. Try again. {_INSTEAD}") from None
