"""Gives each request an id, and logs and counts its answer."""

import asyncio
import logging
import random
import re
from collections.abc import Mapping, Sequence
from http import HTTPMethod
from time import perf_counter

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from daymarch_service.base.request_info import REQUEST_INFO, RequestInfo
from daymarch_service.operations.metrics import Metrics

REQUEST_ID_HEADER = "X-Request-Id"
HEALTH_CHECKS = frozenset({"/healthz", "/readyz"})

_HEADER_BYTES = REQUEST_ID_HEADER.lower().encode()
_EVENT_STREAM = (b"content-type", b"text/event-stream; charset=utf-8")
# The id is logged, so one that holds a token is not taken. A ticket's `~` is not allowed either.
_SANE_ID = re.compile(r"(?!.*dma?_)[A-Za-z0-9._:=+/-]{1,128}")
_METHODS = frozenset(method.value for method in HTTPMethod)
# The answer goes first. So does a client's next command, until it waits for the database.
_LOG_DELAY_SECONDS = 0.001

log = logging.getLogger(__name__)


class Observer:
    def __init__(self, app: ASGIApp, keys: Sequence[str], metrics: Metrics) -> None:
        self._app = app
        self._keys = keys
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, info, streaming = perf_counter(), RequestInfo(self._request_id(scope)), False
        # Never reset: the task ends with the request, and uvicorn logs a crash after we return.
        REQUEST_INFO.set(info)

        async def observe(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start":
                named = (_HEADER_BYTES, info.request_id.encode())
                message["headers"] = [*message.get("headers", ()), named]
                self._record(scope, info, message["status"], perf_counter() - started)
                if streaming := _EVENT_STREAM in message["headers"]:
                    self._metrics.streams.inc()
            await send(message)

        try:
            await self._app(scope, receive, observe)
        finally:
            if streaming:
                self._metrics.streams.dec()

    def _request_id(self, scope: Scope) -> str:
        given = Headers(scope=scope).get(REQUEST_ID_HEADER)
        if given and _SANE_ID.fullmatch(given) and not any(key in given for key in self._keys):
            return given
        return random.randbytes(12).hex()  # It is no secret, so it needs no call to the system.

    def _record(self, scope: Scope, info: RequestInfo, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        # The template, since a path may name a hidden timer and a query may hold a ticket.
        route = getattr(scope.get("route"), "path", "none")
        self._metrics.count(method, route, status, seconds, info.code)
        level = logging.WARNING if status >= 500 else logging.INFO
        if not log.isEnabledFor(level) or (status == 200 and route in HEALTH_CHECKS):
            return
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(seconds * 1000, 1),
            "address": address_of(scope),
            "campaign": info.campaign,
            "code": info.code,
        }
        if level == logging.INFO:
            asyncio.get_running_loop().call_later(_LOG_DELAY_SECONDS, _log_request, level, fields)
        else:
            _log_request(level, fields)


def _log_request(level: int, fields: Mapping[str, object]) -> None:
    # As `log.log` would, less its search of the stack for a line number that is not shown.
    record = logging.LogRecord(log.name, level, "", 0, "request", None, None)
    record.fields = fields
    log.handle(record)


def address_of(scope: Scope) -> str:
    """uvicorn has already put a trusted proxy's `X-Forwarded-For` here."""
    client = scope.get("client")
    return client[0] if client else ""
