"""How a service says no. The REST views answer with the status and the faults, and commands print the message."""

from plano.api.faults import Fault, describe


class Refusal(Exception):
    status: int

    def __init__(self, errors: list[Fault]) -> None:
        super().__init__(describe(errors))
        self.errors = errors


class BadInput(Refusal):
    """The caller sent something of the wrong shape."""

    status = 400


class BodyTooDeep(BadInput):
    """The body is nested past what the parser can follow."""
