"""The proof behind a value that was read from a text."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class TextSource:
    """A half-open span of code points in the untouched text, its words, and the rule that read them."""

    start: int
    end: int
    matched: str
    rule: str

    @classmethod
    def cite(cls, text: str, start: int, end: int, rule: str) -> Self:
        return cls(start, end, text[start:end], rule)

    @classmethod
    def from_wire(cls, data: dict[str, Any]) -> Self:
        return cls(data["span"]["start"], data["span"]["end"], data["matched"], data["rule"])

    def overlaps(self, other: "TextSource") -> bool:
        return self.start < other.end and other.start < self.end

    def to_wire(self) -> dict[str, Any]:
        span = {"start": self.start, "end": self.end}
        return {"kind": "text", "span": span, "matched": self.matched, "rule": self.rule}
