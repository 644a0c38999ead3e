"""Whether a noun that names an element says anything about the job."""

from dataclasses import dataclass

from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading.reference import THINGS, noun_at
from voice.preferences.reading.stances import act_of, against_nuisance, stance_of
from voice.preferences.reading.units import CHANGE, KEEP, MENTION, REFUSE, WANT, WISHES, Act, Noun, Unit
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.wishes import Stance

PLACING = frozenset({"en", "lugar", "a", "de", "por", "como", "imita"})


@dataclass(slots=True)
class Mention:
    key: str
    noun: Noun
    act: Act | None
    stance: Stance
    faint: bool = False
    """Only taken for granted, as "la isla" is in "taburetes para la isla"."""
    count: int | None = None
    rooms: tuple[TipoReforma, ...] = ()
    each_room: bool = False


def mention_at(vocabulary: Vocabulary, units: list[Unit], at: int, noun: Noun) -> Mention | None:
    key = noun.value if noun.role == "elemento" else vocabulary.presumed.get(noun.value)
    if key is None:
        return None
    placed = _is_placed(noun)
    act = noun.act if placed and noun.definite else act_of(noun)
    if noun.role == "pieza" and (placed or not _stands_for_element(units, at, noun, act)):
        return None
    if noun.term.phrase in vocabulary.classes["estorbo"]:
        act, placed = (
            against_nuisance(MENTION if noun.act is REFUSE and not noun.governed else act_of(noun), placed),
            False,
        )
    # Most homes have windows, so to speak of "la ventana" is not to ask for one.
    usual = key in vocabulary.classes["habitual"]
    common = usual and not noun.term.rule
    faint = placed or (act is None and noun.definite and not (noun.fresh or noun.doubted))
    if _is_withheld(noun, usual) or (placed and not _is_taken_for_granted(noun, common)):
        return None
    if faint and common and (noun.owned or not noun.closed):
        return None
    stance = stance_of(noun, act)
    return Mention(key, noun, act, stance, faint) if stance else None


def is_a_part(vocabulary: Vocabulary, units: list[Unit], noun: Noun) -> bool:
    """The sliding doors of a wardrobe are no door of the room."""
    attached = noun.value in vocabulary.parts and not noun.breaks and not noun.det
    before = noun_at(units, noun.at - 1) if attached else None
    return before is not None and before.root.value in vocabulary.parts[noun.value]


def _is_withheld(noun: Noun, usual: bool) -> bool:
    if not noun.obscure or noun.governed or noun.doubted or noun.fresh:
        return False
    if noun.prep in ("de", "con") and not noun.det:
        return True
    return (noun.definite or noun.role == "pieza") and (usual or bool(noun.prep) or not noun.after_verb)


def _is_placed(noun: Noun) -> bool:
    """Whether it only says where or like what something else is."""
    if noun.prep not in PLACING or noun.governed:
        return False
    root = noun.root
    if noun.prep == "de" and not noun.det and root.role in ("palabra", "proforma") and not (root.prep or root.obscure):
        return False  # In "un juego de radiadores" the thing is the second noun.
    return (
        root is not noun
        or noun.definite
        or noun.prep == "imita"
        or (noun.obscure and noun.det == "indefinido" and noun.prep != "de")
    )


def _is_taken_for_granted(noun: Noun, common: bool) -> bool:
    root = noun.root
    if noun.prep in ("imita", "por") or (common and (noun.definite or root.role != "estancia")):
        return False
    return noun.wishful or noun.doubted or root.act in WISHES or (root is not noun and root.role in THINGS)


def _stands_for_element(units: list[Unit], at: int, piece: Noun, act: Act | None) -> bool:
    """A bare "ducha", "aire" or "puertas" must be asked for, refused or listed, and not be some other sort."""
    after = noun_at(units, at + 1)
    if after and after.role == "elemento" and not (after.links or after.det):
        return False
    if piece.doubted and not piece.qualified:
        return True
    listed = piece.closed and not piece.definite
    if piece.value == "aire":
        manner = (
            after is not None
            and after.root is piece
            and (after.role in ("estilo", "ambiente") or after.prep in ("de", "como") or "grado" in after.links)
        )
        return not (manner or piece.det == "otro" or (piece.fresh and piece.det)) and (
            piece.governed or listed or (piece.closed and act is WANT)
        )
    if piece.value == "puerta":
        several = piece.term.word.endswith("s") and (act in WISHES or (act is None and piece.closed and not piece.det))
        return several or piece.fresh or act in (CHANGE, KEEP)
    return piece.fresh or listed or (act is not None and (piece.governed or not piece.definite))
