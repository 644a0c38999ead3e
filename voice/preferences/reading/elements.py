"""The customer's last word on each element and each structural work."""

from voice.preferences.reading.counts import count_of
from voice.preferences.reading.mentions import PLACING, Mention, mention_at
from voice.preferences.reading.rooms import room_of, rooms_of
from voice.preferences.reading.stances import DISCARDED, DOUBTED, WANTED, act_of, against_nuisance, stance_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, FAULT, HAVE, KEEP, REFUSE, REMOVE, THERE, WANT, WISHES, Noun, Unit
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.wishes import Wish

APPLIANCES = "electrodomesticos"


def read_elements(passage: Passage, units: list[Unit], fixtures: list[Noun]) -> tuple[Wish, ...]:
    vocabulary = passage.vocabulary
    settled: dict[str, Mention] = {}
    for noun in fixtures:
        if mention := mention_at(vocabulary, units, noun.at, noun):
            if mention.key not in vocabulary.classes["sin_cuenta"]:
                mention.count = count_of(passage, units, noun.at, noun)
            if noun.root.rooms:
                _place(passage, mention)
            if settled:
                _displace_rivals(vocabulary, settled, mention)
            earlier = settled.get(mention.key)
            settled[mention.key] = _last_word(earlier, mention) if earlier else mention
    if APPLIANCES not in settled and (appliances := _appliances(vocabulary, fixtures)):
        settled[APPLIANCES] = appliances
    for specific in list(settled.values()):
        for key in vocabulary.includes.get(specific.key, ()):
            if key in settled and _is_redundant(settled[key], specific):
                del settled[key]
    kept = sorted(settled.values(), key=lambda mention: mention.noun.term.first)
    return tuple([_wish(passage, mention) for mention in kept])


def _wish(passage: Passage, mention: Mention) -> Wish:
    noun, rooms = mention.noun, mention.rooms if len(mention.rooms) > 1 else ()
    source = passage.source(noun.term)
    return Wish(mention.key, source, mention.stance, room_of(noun), mention.count, None, rooms, mention.each_room)


def _place(passage: Passage, mention: Mention) -> None:
    """ "En los dos baños" and "en cada dormitorio" ask for one in each, where no count says otherwise."""
    mention.rooms = rooms_of(mention.noun)
    for room in mention.noun.root.rooms:
        each = passage.says("cada", room.term.first - 1, room.term.first)
        if each and mention.count == 1:
            mention.count = None
        several = each or (room.term.word.endswith("s") and room.prep == "en")
        mention.each_room = mention.each_room or bool(several and mention.rooms and not mention.count)


def _appliances(vocabulary: Vocabulary, fixtures: list[Noun]) -> Mention | None:
    """To ask for several appliances by name is to ask for the set."""
    named = [noun for noun in fixtures if noun.value in vocabulary.classes["aparato"] and noun.root is noun]
    if len(named) < 2:
        return None
    fresh = named[-1].fresh  # "El horno y la nevera, todo nuevo."
    asked = [noun for noun in named if act_of(noun) in WISHES or (noun.act is None and (fresh or not noun.definite))]
    if len({noun.term.word for noun in asked}) < 2:
        return None
    return Mention(APPLIANCES, asked[0], WANT, DOUBTED if asked[0].doubted else WANTED)


def _is_redundant(general: Mention, specific: Mention) -> bool:
    """ "La bañera" after "bañera exenta" is the same bath, and "una ducha" is whichever is then described."""
    noun = general.noun
    if DISCARDED in (general.stance, specific.stance) or noun.term.word.endswith("s"):
        return False
    described = specific.noun.adjectival and specific.noun.sentence == noun.sentence
    return described or general.faint or noun.role == "pieza" or noun.definite


def _displace_rivals(vocabulary: Vocabulary, settled: dict[str, Mention], new: Mention) -> None:
    """ "Una isla... mejor península"; "cambiar la bañera y poner un plato de ducha"."""
    if new.stance is not WANTED or new.faint:
        return
    for key in vocabulary.rivals.get(new.key, ()):
        old = settled.get(key)
        if old is None or old.stance is DISCARDED or room_of(old.noun) != room_of(new.noun):
            continue
        already_there = old.faint and key in vocabulary.classes["habitual"]
        if new.noun.corrects or already_there or (old.act is CHANGE and new.act is not CHANGE):
            old.stance, old.act = DISCARDED, REFUSE


def _last_word(old: Mention, new: Mention) -> Mention:
    if new.faint and not new.noun.corrects:
        return old
    if old.faint or old.stance is DISCARDED:
        return new
    if new.stance is DISCARDED:
        # To speak of the old one, or of another room's, takes no wish back.
        about_the_old = new.act in (HAVE, FAULT) or (new.act is REMOVE and (new.noun.old or old.noun.fresh))
        vague = new.noun.role == "pieza" and new.act in THERE
        return old if about_the_old or vague or _in_another_room(old.noun, new.noun) else new
    if old.stance is not new.stance:
        return new if old.stance is WANTED or new.noun.corrects or new.noun.governed else old
    old.rooms, old.each_room = tuple(dict.fromkeys(old.rooms + new.rooms)), old.each_room or new.each_room
    if new.count and old.count and not new.noun.corrects and _is_additional(old.noun, new.noun):
        old.count += new.count
        old.noun.root.room = ""
    elif new.count and (new.count > 1 or not old.count):
        old.count = new.count
    return old


def _in_another_room(old: Noun, new: Noun) -> bool:
    return bool(old.room and new.room and old.room != new.room)


def _is_additional(old: Noun, new: Noun) -> bool:
    return new.det == "otro" or _in_another_room(old, new)


def _walls(noun: Noun) -> int | None:
    """Only walls are counted: "unir dos habitaciones" takes down one."""
    return noun.count if noun.term.sense and noun.term.sense.role != "estancia" else None


def read_structural(passage: Passage, nouns: list[Noun]) -> tuple[Wish, ...]:
    settled: dict[str, Wish] = {}
    for noun in nouns:
        if noun.role == "estructural":
            act = noun.act if noun.prep in PLACING and noun.definite else act_of(noun)
        elif noun.value in passage.vocabulary.classes["muro"] and noun.act in (REMOVE, KEEP):
            act = against_nuisance(noun.act, placed=False)
        else:
            continue
        stance = stance_of(noun, act)
        # A home has many walls: keeping one takes back no other.
        another = stance is DISCARDED and not (noun.corrects or "pero" in noun.breaks or noun.act is REFUSE)
        if stance and not (another and noun.value in settled):
            settled[noun.value] = Wish(noun.value, passage.source(noun.term), stance, room_of(noun), _walls(noun))
    return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))
