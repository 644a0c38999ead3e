"""What is wrong with a JSON document, and where. Codes are stable; messages may change, and never quote a value."""

from typing import Any, TypedDict

MAX_SHOWN_KEY = 100


class Fault(TypedDict):
    path: str
    code: str
    message: str


MESSAGES = {
    # Shape
    "required": "Falta este campo.",
    "null": "No puede ser null.",
    "invalid_type": "Debe ser {expected}.",
    "invalid_choice": "Debe ser uno de estos valores: {choices}.",
    "invalid_character": "Contiene un carácter nulo o un sustituto Unicode suelto.",
    "unknown_key": "Esta clave no se admite.",
    "empty": "No puede estar vacío.",
    "too_short": "Debe tener al menos {limit} {things}.",
    "too_long": "No puede tener más de {limit} {things}.",
    "out_of_range": "Debe ser {bound}.",
    "duplicate": "Está repetido.",
    "too_deep": "Tiene más de {limit} niveles de anidamiento.",
    "too_large": "Tiene más de {limit} valores.",
    # Requests
    "invalid_json": "El cuerpo no es JSON válido en UTF-8: {cause}",
    "body_too_large": "El cuerpo pasa de {limit} bytes.",
}


def fault(path: str, code: str, **details: Any) -> Fault:
    return {"path": path, "code": code, "message": MESSAGES[code].format(**details)}


def describe(errors: list[Fault]) -> str:
    """The faults as one line for a person."""
    return " ".join(f"{each['path']}: {each['message']}" if each["path"] else each["message"] for each in errors)


def join(path: str, step: object) -> str:
    """Paths read as in JavaScript, `changes[0].source`; the whole document is the empty path."""
    if type(step) is int:
        return f"{path}[{step}]"
    # A key is repeated in the path of every fault below it, so a huge one would multiply the answer.
    key = str(step)[:MAX_SHOWN_KEY]
    return f"{path}.{key}" if path and key[:1] not in ("", "[") else f"{path}{key}"
