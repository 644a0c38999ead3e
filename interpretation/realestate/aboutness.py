"""Whether a word that the portal shares with everyday life ("guarda", "actividad") is said of another thing."""

from interpretation.realestate.acts import Act
from interpretation.realestate.heads import NOUNS
from interpretation.realestate.parse.terms import DETERMINERS, Term, tags
from interpretation.realestate.requests import ACTIVITY, HELP, LEADS, SAVE, WALL

_SAVED = NOUNS | tags("search filter intent everything proposals criterion see")
_OF_THE_PORTAL = NOUNS | tags("thing intent verb criterion operationType")
_OF_THE_WORLD = tags("unknown quality unsupported desiredAmenities place_head business feature who")
_GRAMMAR = tags("light connector stop pause")
_TO_THE_COMPLEMENT = tags("of in with")


def is_about_another_thing(act: Act, key: Term) -> bool:
    if act.intent == SAVE:
        return "save" in key.tags and _saves_another_thing(key)
    if "inquired" in key.tags:
        return _asks_about_another_thing(key)
    if act.intent not in (ACTIVITY, HELP, LEADS, WALL):
        return False
    if act.intent == HELP and key.back(DETERMINERS | {"around", "for"}, 2).word == "gracias":
        return True
    if any(term.has(tags("ad search own_searches")) for term in act.terms):
        return False
    if act.intent in (ACTIVITY, WALL) and _is_one_of_many(key):
        return True
    complement = _complement(key)
    if complement is None or complement.has(_GRAMMAR):
        return False
    if act.intent != HELP and "storey" in complement.tags:  # the tag of spans of time too: "de estos días"
        return False
    if act.intent in (ACTIVITY, WALL) and "located" in complement.tags:
        return True
    return complement.has(_OF_THE_WORLD) and not complement.has(_OF_THE_PORTAL)


def _saves_another_thing(verb: Term) -> bool:
    """As in "guarda la foto". After an article it is no verb at all: "el archivo", "el ángel de la guarda"."""
    if "definite" in verb.before.tags and verb.before.before.has(tags("of open see")):
        return True
    thing = verb.ahead(DETERMINERS, 2)
    return thing is not verb.after and not thing.has(_SAVED | _GRAMMAR)


def _asks_about_another_thing(verb: Term) -> bool:
    """As in "quién preguntó por mi hermana"."""
    thing = verb.after.ahead(DETERMINERS, 2)
    return verb.after.has(tags("around for")) and not thing.has(_OF_THE_PORTAL | _GRAMMAR | tags("position located"))


def _is_one_of_many(key: Term) -> bool:
    """The portal has one wall and one activity: "una actividad", "la segunda actividad" and "su muro" are others."""
    is_counted = "position" in key.before.tags and key.before.value > 0
    return is_counted or key.before.word in ("un", "una", "su")


def _complement(key: Term) -> Term | None:
    """What follows in "el muro de mi hermano", "cómo funciona un ascensor" and "ayúdame a elegir un vino"."""
    link = key.after if key.after.has(_TO_THE_COMPLEMENT) else key
    if "to" in key.after.tags and key.after.after.has(tags("verb unknown")):
        link = key.after.after
    complement = link.ahead(DETERMINERS, 2)
    return None if complement is key.after else complement
