"""A kind of route for the busiest requests, with the same arguments and refusals as any other.

FastAPI works out afresh for each request how to get each argument, which takes a sixth of a small
request's time. This reads those of a well-formed request directly, and leaves the rest to FastAPI.
"""

from collections.abc import Callable, Coroutine
from inspect import signature
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from eights.engine.errors import EightsError


class DirectRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual, own, endpoint = super().get_route_handler(), self.dependant, self.endpoint
        dependencies: list[Any] = own.dependencies
        need_only_request = all(
            [*signature(d.call).parameters] == ["request"] for d in dependencies
        )
        if not need_only_request or signature(endpoint).return_annotation is not Response:
            return usual

        async def handle(request: Request) -> Response:
            try:
                arguments = await self._arguments(request)
            except (ValueError, RecursionError, EightsError):
                return await usual(request)
            for each in dependencies:
                value = await each.call(request)
                if each.name:
                    arguments[each.name] = value
            response: Response = await endpoint(**arguments)
            return response

        return handle

    async def _arguments(self, request: Request) -> dict[str, Any]:
        own = self.dependant
        given = [(field, request.path_params[field.alias]) for field in own.path_params]
        given += [(field, request.headers.get(field.alias)) for field in own.header_params]
        query = request.query_params if request.scope["query_string"] else {}
        given += [(field, query.get(field.alias)) for field in own.query_params]
        for field in own.body_params:
            if request.headers.get("content-type") != "application/json":
                raise ValueError
            given.append((field, await request.json()))
        arguments = {own.request_param_name: request} if own.request_param_name else {}
        for field, value in given:
            if value is not None or field.field_info.is_required():
                arguments[field.name], errors = field.validate(value)
                if errors:
                    raise ValueError
        return arguments
