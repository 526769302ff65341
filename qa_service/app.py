"""Builds the Litestar application."""

from litestar import Litestar, Router
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import Scope

from qa_service.actors.actor import Actor
from qa_service.http import (
    accounts,
    alerts,
    channels,
    collections,
    deadlines,
    documents,
    drafting,
    families,
    feedback,
    flags,
    negotiation,
    operations,
    playbooks,
    questions,
    register,
    review,
    signing,
    tables,
    vault,
)
from qa_service.http.guard import RequestGuard
from qa_service.http.observing import observed
from qa_service.http.parameters import LARGEST_JSON
from qa_service.http.reference import ReferencePage
from qa_service.http.signing_in import SigningIn, actor_of
from qa_service.mcp.endpoint import McpEndpoint
from qa_service.mcp.server import PinciteServer
from qa_service.runtime import Runtime
from qa_service.version import VERSION
from qa_service.web import routes as web

_SUBJECTS = (
    documents,
    collections,
    questions,
    feedback,
    review,
    flags,
    playbooks,
    families,
    tables,
    register,
    drafting,
    vault,
    signing,
    negotiation,
    deadlines,
    alerts,
    channels,
    accounts,
    operations,
    web,
)


def create_app(runtime: Runtime) -> Litestar:
    async def provide_runtime() -> Runtime:
        return runtime

    async def provide_actor(scope: Scope) -> Actor:
        return actor_of(scope)

    app = Litestar(
        # As one router: given one by one, handlers that share a path are put on a thread twice, and never run.
        [Router("/", route_handlers=[route for subject in _SUBJECTS for route in subject.ROUTES])],
        dependencies={"runtime": Provide(provide_runtime), "actor": Provide(provide_actor)},
        middleware=[RequestGuard(runtime.settings.allowed_hosts), SigningIn(runtime)],
        plugins=[McpEndpoint(PinciteServer(runtime.parsers, runtime))],
        exception_handlers={Exception: web.page_or_reply},
        request_max_body_size=LARGEST_JSON,
        response_headers={"X-Content-Type-Options": "nosniff"},
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Pincite",
            version=VERSION,
            description="Answers about contracts, with the page and the exact words behind them.",
            path="/docs",
            render_plugins=[ReferencePage(path="/")],
            use_handler_docstrings=True,
            components=Components(security_schemes={"key": SecurityScheme(type="http", scheme="bearer")}),
            security=[{"key": []}, {}],  # none is needed until the first user is made
        ),
    )
    app.asgi_handler = observed(app.asgi_handler)
    return app
