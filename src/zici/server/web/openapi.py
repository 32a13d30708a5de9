"""The OpenAPI document, from the same types that decode requests and encode replies."""

from collections.abc import Sequence
from typing import Any

import msgspec

from zici.server.web.failures import Failure
from zici.server.web.operation import Operation


def document(operations: Sequence[Operation], version: str, has_token: bool) -> dict[str, Any]:
    types = [Failure, *(t for o in operations for t in (o.body, o.reply) if t is not None)]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(types, schemas, strict=True))

    def content(shape: Any) -> dict[str, Any]:
        media_type = "text/plain" if shape is str else "application/json"
        return {"content": {media_type: {"schema": schema_of[shape]}}}

    paths: dict[str, dict[str, Any]] = {}
    for operation in operations:
        success = (
            {"200": {"description": "Done", **content(operation.reply)}}
            if operation.reply
            else {"204": {"description": "Done"}}
        )
        entry = paths.setdefault(operation.path, {})[operation.method.lower()] = {
            "operationId": operation.handle.__name__,
            "summary": operation.handle.__doc__,
            "responses": success | {"default": {"description": "Refused", **content(Failure)}},
        }
        if operation.body:
            entry["requestBody"] = {"required": True, **content(operation.body)}
        if has_token and operation.access != "open":
            entry["security"] = [{"bearer": []}, {"query": []}]
    return {
        "openapi": "3.1.0",
        "info": {"title": "zici", "version": version},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "query": {"type": "apiKey", "in": "query", "name": "token"},
            },
        },
    }
