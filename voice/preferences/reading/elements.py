"""The customer's last word on each element and each structural work."""

from dataclasses import dataclass

from voice.preferences.reading.counts import count_of
from voice.preferences.reading.reference import THINGS, noun_at
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import act_of, stance_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import THERE, WISHES, Act, Noun, Unit
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.wishes import Stance, Wish

APPLIANCES = "electrodomesticos"
_PLACING = frozenset({"en", "lugar", "a", "de", "por", "como", "imita"})


@dataclass(slots=True)
class _Mention:
    key: str
    noun: Noun
    act: Act | None
    stance: Stance
    count: int | None
    faint: bool
    """Only taken for granted, as "la isla" is in "taburetes para la isla"."""


def read_elements(passage: Passage, units: list[Unit]) -> tuple[Wish, ...]:
    vocabulary = passage.vocabulary
    settled: dict[str, _Mention] = {}
    for at, noun in enumerate(units):
        if isinstance(noun, Noun) and (mention := _mention(vocabulary, noun)) and not _is_specified(units, at):
            if mention.key not in vocabulary.classes["sin_cuenta"]:
                mention.count = count_of(passage, units, at, noun)
            _displace_rivals(vocabulary, settled, mention)
            earlier = settled.get(mention.key)
            settled[mention.key] = _last_word(earlier, mention) if earlier else mention
    if APPLIANCES not in settled and (appliances := _appliances(vocabulary, units)):
        settled[APPLIANCES] = appliances
    redundant = {
        key
        for mention in settled.values()
        for key in vocabulary.includes.get(mention.key, ())
        if key in settled and _is_redundant(settled[key], mention)
    }
    kept = sorted((m for m in settled.values() if m.key not in redundant), key=lambda m: m.noun.term.first)
    return tuple(Wish(m.key, passage.source(m.noun.term), m.stance, room_of(m.noun), m.count) for m in kept)


def _appliances(vocabulary: Vocabulary, units: list[Unit]) -> _Mention | None:
    """To ask for several appliances by name is to ask for the set."""
    named = [u for u in units if isinstance(u, Noun) and u.value in vocabulary.classes["aparato"] and u.root is u]
    asked = [noun for noun in named if act_of(noun) in WISHES or noun.fresh or (noun.act is None and not noun.definite)]
    if len({noun.term.word for noun in asked}) < 2:
        return None
    return _Mention(APPLIANCES, asked[0], Act.WANT, stance_of(asked[0], Act.WANT) or Stance.WANTED, None, faint=False)


def _is_specified(units: list[Unit], at: int) -> bool:
    """A bare "ducha" that runs straight into an element is that element."""
    after = noun_at(units, at + 1)
    return (
        units[at].term.role == "pieza"
        and after is not None
        and after.role == "elemento"
        and not (after.links or after.det)
    )


def _is_redundant(general: _Mention, specific: _Mention) -> bool:
    """ "La bañera" after "bañera exenta" is the same bath, and "una ducha" is whichever is then described."""
    if general.stance is Stance.DISCARDED or specific.stance is Stance.DISCARDED:
        return False
    term = specific.noun.term
    adjective = term.stop == term.first + 1 and not specific.noun.det and term.word.endswith(("enta", "ada"))
    singular = not general.noun.term.word.endswith("s")
    return singular and (
        general.faint
        or general.noun.role == "pieza"
        or general.noun.definite
        or (adjective and specific.noun.sentence == general.noun.sentence)
    )


def _mention(vocabulary: Vocabulary, noun: Noun) -> _Mention | None:
    if noun.role not in ("elemento", "pieza"):
        return None
    key = noun.value if noun.role == "elemento" else vocabulary.presumed.get(noun.value)
    if key is None:
        return None
    if (
        noun.obscure
        and not noun.governed
        and not noun.doubted
        and (noun.definite or noun.role == "pieza")
        and not noun.fresh
    ):
        return None
    placed = (
        noun.prep in _PLACING
        and not noun.governed
        and (
            noun.root is not noun
            or noun.definite
            or (noun.prep in ("como", "en", "lugar") and noun.det == "indefinido" and noun.obscure)
        )
    )
    placed = placed and not _is_measured_out(noun)
    act = noun.act if placed and noun.definite else act_of(noun)
    if noun.role == "pieza" and (placed or not _stands_for_element(noun, act)):
        return None
    sense = noun.term.sense
    if sense and sense.entry.phrase in vocabulary.classes["estorbo"]:
        act, placed = _against_nuisance(act_of(noun), placed), False
    common = key in vocabulary.classes["habitual"] and not noun.term.rule
    faint = placed or (act is None and noun.definite and not noun.fresh and not noun.doubted)
    if placed and ((common and (noun.definite or noun.root.role != "estancia")) or noun.prep in ("imita", "por")):
        return None
    if placed and not (
        noun.wishful
        or noun.doubted
        or noun.root.role in THINGS - {noun.role}
        or noun.root.act in WISHES
        or (noun.root.role == "elemento" and noun.root is not noun)
    ):
        return None
    if faint and common and (noun.owned or not noun.closed):
        return None
    stance = stance_of(noun, act)
    return _Mention(key, noun, act, stance, None, faint) if stance else None


def _is_measured_out(noun: Noun) -> bool:
    """In "un juego de radiadores" the thing is the second noun."""
    root = noun.root
    return (
        noun.prep == "de"
        and not noun.det
        and root.role in ("palabra", "proforma")
        and not root.prep
        and not root.obscure
    )


def _stands_for_element(noun: Noun, act: Act | None) -> bool:
    if noun.doubted and not noun.qualified:
        return True
    if noun.value == "aire":
        return not noun.count and not noun.qualified and (noun.governed or (not noun.det and noun.closed))
    if noun.value == "puerta":
        if act is None and not noun.det and noun.closed and noun.term.word.endswith("s"):
            return True
        return (act in WISHES and (noun.term.word.endswith("s") or act is Act.CHANGE)) or noun.fresh or act is Act.KEEP
    return (
        (act is not None and (noun.governed or not noun.definite)) or noun.fresh or (not noun.definite and noun.closed)
    )


def _against_nuisance(act: Act | None, placed: bool) -> Act | None:
    """To refuse or remove the gotelé is to want the work."""
    if act in (Act.REFUSE, Act.REMOVE, Act.CHANGE, Act.FAULT):
        return Act.WANT
    if act is Act.HAVE or (placed and act is None):
        return Act.MENTION
    return act


def _displace_rivals(vocabulary: Vocabulary, settled: dict[str, _Mention], new: _Mention) -> None:
    if new.stance is not Stance.WANTED or new.faint:
        return
    for key in vocabulary.rivals.get(new.key, ()):
        old = settled.get(key)
        if (
            old
            and old.stance is not Stance.DISCARDED
            and room_of(old.noun) == room_of(new.noun)
            and (
                new.noun.corrects
                or (old.act is Act.CHANGE and new.act is not Act.CHANGE)
                or (old.faint and key in vocabulary.classes["habitual"])
            )
        ):
            old.stance, old.act = Stance.DISCARDED, Act.REFUSE


def _last_word(old: _Mention, new: _Mention) -> _Mention:
    if new.faint and not new.noun.corrects:
        return old
    if old.stance is not Stance.DISCARDED and new.stance is Stance.DISCARDED and not old.faint:
        # To speak of the old one, or of another room's, takes no wish back.
        elsewhere = old.noun.room != new.noun.room and old.noun.room and new.noun.room
        about_the_old = new.act in (Act.HAVE, Act.FAULT) or (new.act is Act.REMOVE and (new.noun.old or old.noun.fresh))
        return old if elsewhere or about_the_old or (new.noun.role == "pieza" and new.act in THERE) else new
    if old.stance is Stance.DOUBTED and new.stance is Stance.WANTED and not (new.noun.corrects or new.noun.governed):
        return old
    if old.stance is new.stance is Stance.WANTED and not old.faint:
        if new.count and old.count and not new.noun.corrects and _is_additional(old.noun, new.noun):
            old.count += new.count
            old.noun.root.room = ""
        elif new.count and (new.count > 1 or not old.count):
            old.count = new.count
        return old
    return new


def _is_additional(old: Noun, new: Noun) -> bool:
    return new.article.startswith("otr") or bool(old.room and new.room and old.room != new.room)


def read_structural(passage: Passage, nouns: list[Noun]) -> tuple[Wish, ...]:
    settled: dict[str, Wish] = {}
    for noun in nouns:
        act = noun.act if noun.prep in _PLACING and noun.definite else act_of(noun)
        if noun.role == "estructural":
            key = noun.value
        elif noun.role == "pieza" and noun.value in ("tabique", "muro_carga") and noun.act in (Act.REMOVE, Act.KEEP):
            key, act = noun.value, _against_nuisance(noun.act, placed=False)
        else:
            continue
        if (stance := stance_of(noun, act)) and not (
            key in settled and stance is Stance.DISCARDED and _is_another(noun)
        ):
            settled[key] = Wish(key, passage.source(noun.term), stance, room_of(noun))
    return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))


def _is_another(noun: Noun) -> bool:
    """A home has many walls: keeping one takes back no other."""
    return not noun.corrects and "pero" not in noun.links and noun.act is not Act.REFUSE
