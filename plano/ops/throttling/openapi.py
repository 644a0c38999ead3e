from typing import Any

TOO_MANY = {
    "description": "Demasiadas peticiones seguidas.",
    "headers": {"Retry-After": {"description": "Los segundos que hay que esperar.", "schema": {"type": "integer"}}},
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Errors"}}},
}


def add_refusal(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """A drf-spectacular hook: the middleware may answer any operation with 429, which no view knows."""
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"].setdefault("429", TOO_MANY)
    return result
