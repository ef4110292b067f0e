"""Reads a request as its sender meant it, and refuses any part that would go unheeded."""

import json
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from daymarch_rules.core.schema.annotations import is_model
from daymarch_service.http.quick_arguments import QuickArguments
from daymarch_service.operations.observer import HEALTH_CHECKS


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


class _WholeNumbersRequest(Request):
    """Reads `3.0` as 3. JSON Schema calls it an integer, and some languages write no other."""

    async def json(self) -> Any:
        return json.loads(await self.body(), parse_float=_number)


class StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, known = super().get_route_handler(), list(self._query_names())
        # Monitors add parameters of their own, to get past caches.
        is_strict = self.path not in HEALTH_CHECKS
        takes_if_match = 412 in self.responses
        quick = QuickArguments.of(self.endpoint, self.param_convertors)

        async def handle_strictly(request: Request) -> Response:
            request = _WholeNumbersRequest(request.scope, request.receive)
            errors = list(_query_errors(request, known)) if request.scope["query_string"] else []
            if not takes_if_match and "if-match" in request.headers:
                errors.append(_error("header", "If-Match", "this route has no ETag to compare"))
            if errors and is_strict:
                raise RequestValidationError(errors)
            if quick is not None and (arguments := await quick.read(request)) is not None:
                answer: Response = await self.endpoint(**arguments)
                return answer
            return await handle(request)

        return handle_strictly

    def _query_names(self) -> Iterator[str]:
        for parameter in self.dependant.query_params:
            if is_model(kind := parameter.field_info.annotation):
                yield from (field.alias or name for name, field in kind.model_fields.items())
            else:
                yield parameter.alias


def _query_errors(request: Request, known: list[str]) -> Iterator[dict[str, Any]]:
    for name, times in Counter(name for name, _ in request.query_params.multi_items()).items():
        if name not in known:
            takes = ", ".join(known) or "none"
            yield _error("query", name, f"there is no such parameter; this route takes {takes}")
        elif times > 1:
            yield _error("query", name, "give this parameter only once")


def _error(place: str, name: str, message: str) -> dict[str, Any]:
    return {"type": "value_error", "loc": (place, name), "msg": message}
