"""Turns a template and its values into a page, and an error into one that says what to do next."""

import hashlib
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException
from litestar.response import Redirect

from qa_service.actors.actor import Actor
from qa_service.http.errors import error_reply
from qa_service.reading.evidence import CHANGES_MEANING
from qa_service.web import wording
from qa_service.wording import why_waiting
from retrieval.citations import Citation

PREFIX = "/app"
PAGE_SIZE = 50
STATIC_FOLDER = Path(__file__).with_name("static")
# The address changes with the files, so a browser may keep them for ever.
STATIC_PATH = (
    "/static/"
    + (hashlib.sha256(b"".join(file.read_bytes() for file in sorted(STATIC_FOLDER.iterdir()))).hexdigest()[:12])
)
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}
_API_ADVICE = re.compile(r" `GET /[^.]*\.")
_NO_PAGE = "There is no page at this address. Check that the link was copied whole."

Page = Response[str]
AnyRequest = Request[Any, Any, Any]


def url(*path: object, **query: object) -> str:
    """`url("contracts", id, tab="ask")`. Empty parameters are left out."""
    return "/".join([PREFIX, *map(str, path)]) + query_string(**query)


def query_string(**query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value not in (None, "", False)}, doseq=True)
    return f"?{given}" if given else ""


def citation_url(citation: Citation) -> str:
    return url("contracts", citation.document_id, text=citation.text_id, quote=f"{citation.start}-{citation.end}")


_TEMPLATES = Environment(
    loader=PackageLoader("qa_service.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    url=url,
    query_string=query_string,
    citation_url=citation_url,
    static=PREFIX + STATIC_PATH,
    page_size=PAGE_SIZE,
    why_waiting=why_waiting,
    changes_meaning=CHANGES_MEANING,
)
_TEMPLATES.filters.update(wording.FILTERS)


def page(template: str, actor: Actor | None, **values: object) -> Page:
    html = _TEMPLATES.get_template(template).render(actor=actor, **values)
    return Response(html, media_type=MediaType.HTML, headers={"Cache-Control": "no-store"})


def see(*path: object, **query: object) -> Redirect:
    """The reply to a form, so that reloading the page repeats nothing."""
    return Redirect(url(*path, **query), status_code=303)


def is_swap(request: AnyRequest) -> bool:
    """Whether the workspace's script asked, to put parts of the reply into a page that is already open."""
    return "x-swap" in request.headers


def error_page(request: AnyRequest, error: Exception) -> Response[Any]:
    reply = error_reply(request, error)
    is_astray = isinstance(error, HTTPException) and reply.status_code in (404, 405)
    reply.content["detail"] = _NO_PAGE if is_astray else _API_ADVICE.sub("", reply.content["detail"])
    if is_swap(request):
        return reply
    shown = page("error.html", None, status=reply.status_code, detail=reply.content["detail"])
    shown.status_code = reply.status_code
    shown.headers.update(SECURITY_HEADERS)
    return shown
