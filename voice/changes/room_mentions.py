"""Pure: the rooms that a text says to add to a job or to take out of it. The reader only hears of what goes in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from interpretation.text.phrases import Match, PhraseIndex
from plano.budget.limits import MAX_ROOMS
from plano.budget.rooms import SINGLE_ROOMS, Room
from plano.budget.vocabulary import TipoReforma
from voice.changes.clauses import Request
from voice.changes.words import WORDS
from voice.preferences.placement import rooms_called

_WORDS_TO_ITS_SIZE = 3


class _Name(NamedTuple):
    tipo: TipoReforma
    singular: str
    plural: bool


@dataclass(frozen=True, slots=True)
class Mention:
    added: bool
    """Otherwise it is taken out."""
    tipo: TipoReforma
    name: str
    source: TextSource
    count: int | None
    """None for a bare plural: "los dormitorios"."""
    definite: bool
    another: bool
    """Whether it is one more, even if the job has such a room."""

    def among(self, rooms: Sequence[Room]) -> list[Room]:
        """A hallway and a study are both "otra estancia", so those go by their names."""
        alike = [room for room in rooms if room.tipo is self.tipo]
        return [room for room in alike if self.tipo is not TipoReforma.OTRO or fold(room.name) == fold(self.name)]


def _names(lexicon: Lexicon) -> PhraseIndex[_Name]:
    return PhraseIndex(
        (entry.phrase + ending, _Name(SINGLE_ROOMS[entry.value], entry.phrase, bool(ending)))
        for entry in lexicon.entries
        if entry.kind == "estancia" and entry.value in SINGLE_ROOMS
        for ending in ("", "s", "es")
    )


def mentions_of(request: Request, lexicon: Lexicon) -> list[Mention]:
    """A room counts as the object of such a verb, or next in a list of those: not in "añade un espejo al baño"."""
    found: list[Mention] = []
    joiner = None
    for match in lexicon.derive(_names).find(request.words):
        first, count = _phrase_of(match, request)
        lead = request.words[first - 1] if first else ""
        verb = lead in WORDS["adders"] or lead in WORDS["removers"]
        listed = first - 1 == joiner and lead in WORDS["joiners"]
        phrase = set(request.words[first : match.stop])
        clause = request.clause_at(request.cite(match.first, match.stop, "estancia"))
        added = found[-1].added if listed else lead not in WORDS["removers"]
        if not (verb or listed or ("tambien" in phrase and lead in ("", *WORDS["before_also"]))):
            continue
        # "Quita el baño" says no more than that, where "no, el baño en mármol" does.
        bare = set(clause.content) <= phrase | {lead}
        if (added and not clause.says("negators")) or (not added and bare):
            name, definite = match.meanings[0], not phrase.isdisjoint(WORDS["definite"])
            source = request.cite(first - verb, match.stop, "estancia")
            another = not definite and (clause.says("more") or lead in WORDS["more"])
            found.append(Mention(added, name.tipo, name.singular.capitalize(), source, count, definite, another))
            sizes = (
                size for size in request.figures if size.unit and 0 <= size.first - match.stop <= _WORDS_TO_ITS_SIZE
            )
            joiner = next((size.stop for size in sizes), match.stop)
    return found


def _phrase_of(room: Match[_Name], request: Request) -> tuple[int, int | None]:
    """Where a room's phrase begins, and how many rooms it is."""
    first, count = room.first, None if room.meanings[0].plural else 1
    for figure in request.figures:
        if figure.stop == room.first and not (figure.unit or figure.ordinal) and 1 <= figure.value <= MAX_ROOMS:
            first, count = figure.first, int(figure.value)
    while first and request.words[first - 1] in (*WORDS["definite"], *WORDS["determiners"]):
        first -= 1
    return first, count


def rooms_left_out(text: str, rooms: Sequence[Room], lexicon: Lexicon) -> list[str]:
    """The words with which a job's description asks for a room that the job does not have."""
    asked = (mention for mention in mentions_of(Request(text), lexicon) if mention.added)
    return [mention.source.matched for mention in asked if not rooms_called(mention.tipo, rooms)]
