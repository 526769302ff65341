"""The workspace's routes."""

from typing import Any

from litestar import Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.response import Redirect
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from qa_service.http.errors import error_reply
from qa_service.web import (
    accounts,
    accounts_people,
    accounts_sso,
    alerts,
    channels,
    collections,
    contract,
    deadlines,
    details,
    drafting,
    feedback,
    fields,
    library,
    negotiation,
    playbooks,
    portfolio,
    register,
    review,
    signing,
    signing_links,
    tables,
    vault,
    viewer,
)
from qa_service.web.forms import from_own_pages
from qa_service.web.rendering import PREFIX, SECURITY_HEADERS, STATIC_FOLDER, STATIC_PATH, AnyRequest, error_page, see

_SCREENS = (
    accounts,
    accounts_people,
    accounts_sso,
    library,
    collections,
    contract,
    viewer,
    feedback,
    fields,
    details,
    drafting,
    negotiation,
    review,
    portfolio,
    tables,
    register,
    deadlines,
    alerts,
    channels,
    playbooks,
    vault,
    signing,
    signing_links,
)
_FOR_EVER = CacheControlHeader(max_age=365 * 24 * 3600, immutable=True)


@get("/", include_in_schema=False)
async def home() -> Redirect:
    return see()


def page_or_reply(request: AnyRequest, error: Exception) -> Response[Any]:
    """For the whole application, since an address that no route has never reaches the workspace's router."""
    is_for_people = f"{request.scope['path']}/".startswith(f"{PREFIX}/")
    return error_page(request, error) if is_for_people else error_reply(request, error)


ROUTES: list[ControllerRouterHandler] = [
    home,
    create_static_files_router(PREFIX + STATIC_PATH, [STATIC_FOLDER], cache_control=_FOR_EVER),
    Router(
        PREFIX,
        route_handlers=[route for screen in _SCREENS for route in screen.ROUTES],
        guards=[from_own_pages],
        exception_handlers={Exception: error_page},
        response_headers=SECURITY_HEADERS,
        include_in_schema=False,
    ),
]
