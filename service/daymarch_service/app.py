"""Builds the application from a list of rulesets."""

import gc
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from daymarch_rules.bundled import RULESETS
from daymarch_rules.core.runtime.ruleset import Ruleset
from daymarch_service.base.allocator import return_large_blocks
from daymarch_service.base.plugins import installed_rulesets
from daymarch_service.base.settings import Settings
from daymarch_service.companion.serving import serve_page
from daymarch_service.http.conditional import ConditionalReads
from daymarch_service.http.cors import AnyOriginApp
from daymarch_service.http.docs_page import Document, serve_docs
from daymarch_service.http.openapi import finish_openapi
from daymarch_service.http.problems import answer_errors_as_problems
from daymarch_service.http.rate_limit import RateLimit
from daymarch_service.javascript.serving import serve_javascript
from daymarch_service.operations.observer import Observer
from daymarch_service.pipeline.auto_resolve import resolve_due_turns
from daymarch_service.routers import ROUTERS
from daymarch_service.service import Service
from daymarch_service.storage.migrate import is_current, open_and_migrate
from daymarch_service.storage.outages import DatabaseAway
from daymarch_service.storage.pending import purge_abandoned


class _ObservedApp(AnyOriginApp):
    def build_middleware_stack(self) -> ASGIApp:
        # Outside all else, so that a 500 and a preflight are logged and have an id too.
        service: Service = self.state.service
        return Observer(super().build_middleware_stack(), service.keys, service.metrics)


def create_app(
    rulesets: Sequence[Ruleset] = RULESETS, settings: Settings | None = None, *, forks: bool = False
) -> FastAPI:
    """It migrates its database as it starts, if that is needed.

    With `forks` it then also forks its child processes. That is only for a process with no other
    thread at work: a fork would finalise such a thread's objects, its connections among them.
    """
    service = Service(rulesets, settings or Settings())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            if forks:
                document.maker.fork()
                service.start_processes()
            # A worker that is replaced during an outage must still start, and answer 503.
            with suppress(DatabaseAway):
                if not await is_current(service.database):
                    await open_and_migrate(service.settings)
            service.turn_poller.start(partial(resolve_due_turns, service))
            service.purge_poller.start(partial(purge_abandoned, service.database))
            service.webhooks.start()
            yield
        finally:
            document.maker.close()
            await service.close()

    app = _ObservedApp(
        title="Daymarch",
        summary="Runs the time between the fights of a tabletop RPG.",
        version=version("daymarch"),
        lifespan=lifespan,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        # It would record what our logs leave out: paths, tickets and the messages of errors.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.service = service
    for routes in ROUTERS:
        routes.mount(app, service.schema)
    serve_page(app)
    serve_javascript(app)
    document = Document(app)
    serve_docs(app, document)
    answer_errors_as_problems(app)
    app.add_middleware(ConditionalReads)
    # It leaves event streams alone, and compresses a large answer in a thread.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    if service.settings.rate_limit != "off":
        app.add_middleware(RateLimit, service, service.settings.rate_limit)
    finish_openapi(app, service.schema.rulesets)
    return app


def create_worker_app() -> FastAPI:
    """The app of a process that does nothing else, and so may fork, and tune the interpreter."""
    app = create_app(installed_rulesets(), forks=True)
    # The schemas are some 200,000 objects that never die, and each full collection would walk them.
    gc.collect()
    gc.freeze()
    # At the default of 700, a collection would fall inside every request and find it all alive.
    gc.set_threshold(50_000)
    # Beside work in a thread, or SQLite's own, a request waits this long dozens of times over.
    sys.setswitchinterval(0.0005)
    return_large_blocks()
    return app
