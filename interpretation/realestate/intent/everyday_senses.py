"""Whether a word that the portal shares with everyday life ("guarda", "actividad") is said of another thing."""

from interpretation.realestate.intent.requests import Request
from interpretation.realestate.intent_ids import ACTIVITY, HELP, LEADS, MATCHES, SAVE, WALL
from interpretation.realestate.parse.attachment import has_a_foreign_complement, has_a_foreign_governor, is_foreign
from interpretation.realestate.parse.nouns import NOUNS, is_owned
from interpretation.realestate.parse.terms import DETERMINERS, Parse, Term, tags

_SAVED = NOUNS | tags("search filter intent everything proposals criterion see")
_OF_THE_PORTAL = NOUNS | tags("thing intent verb criterion operationType")
_OF_THE_WORLD = tags("unknown quality unsupported desiredAmenities place_head business feature who")
_RESULTS = NOUNS | tags("ad number_sign proposals") | {MATCHES}
_GRAMMAR = tags("light connector stop pause")
_BEFORE_A_NOUN = tags("definite indefinite possessive of in number")
_TO_THE_COMPLEMENT = tags("of in with")


def is_about_another_thing(request: Request, key: Term) -> bool:
    if request.intent == SAVE:
        return "save" in key.tags and _saves_another_thing(key)
    if "position" in key.tags:
        return _ranks_another_thing(request, key)
    if request.intent in (ACTIVITY, HELP, LEADS, MATCHES, WALL) and _names_only_other_things(request):
        return True
    if "inquired" in key.tags:
        return _asks_about_another_thing(key)
    if request.intent == WALL and (
        "question" in request.terms[0].tags or any("contact" in term.tags for term in request.terms)
    ):
        return "go" not in key.back(DETERMINERS | {"to"}, 2).tags  # "cuándo cayó el muro", "escribe en mi muro"
    return request.intent in (ACTIVITY, HELP, LEADS, WALL) and _is_anothers_page(request, key)


def is_about_any_mail(request: Request, parse: Parse) -> bool:
    """Whether a question on messages names no listing or property, and so is not about leads: "¿quién me escribió?"."""
    if request.intent != LEADS or not request.key or "mail" not in request.key.tags:
        return False
    of_the_trade = parse.having(tags("ad publish agents operationType messages inquired") | {LEADS})
    if any("mail" not in term.tags for term in of_the_trade):
        return False
    return not any(is_owned(noun) or _is_the_subject(noun) for noun in parse.having(NOUNS))


def _is_the_subject(noun: Term) -> bool:
    """Whether a property is what the messages are about ("por la casa"), and not who sent them ("de la oficina")."""
    link = noun.back(DETERMINERS, 1)
    return link.has(tags("around for")) or not noun.has(tags("homonym everyday"))


def _is_anothers_page(request: Request, key: Term) -> bool:
    if request.intent == HELP and key.back(DETERMINERS | {"around", "for"}, 2).word == "gracias":
        return True
    if any(term.has(tags("ad search own_searches")) for term in request.terms):
        return False
    if request.intent in (ACTIVITY, WALL) and _is_one_of_many(key):
        return True
    complement = _complement(key)
    if complement is None or complement.has(_GRAMMAR):
        return False
    if request.intent != HELP and "storey" in complement.tags:  # the tag of spans of time too: "de estos días"
        return False
    if request.intent in (ACTIVITY, HELP, WALL) and "located" in complement.tags:
        return True
    return complement.has(_OF_THE_WORLD) and not complement.has(_OF_THE_PORTAL)


def _ranks_another_thing(request: Request, position: Term) -> bool:
    """Whether an ordinal picks something other than a result: "la última foto", "la quinta de Beethoven"."""
    ranked = position.ahead(DETERMINERS | {"of"}, 2)
    if ranked.has(_RESULTS) or ("list" in ranked.tags and ranked is not position.after):
        return False
    if position.after.has(tags("feature account list price place_head")) or has_a_foreign_complement(position):
        return True
    if _is_asked_about(position) or any(
        "open" in term.tags for term in (*request.terms, position.ahead(tags("pause")))
    ):
        return False
    opening = request.terms[0]
    is_a_riddle = opening.word in ("cual", "quien", "que") and "copula" in opening.after.tags
    return is_a_riddle or has_a_foreign_governor(position)


def _is_asked_about(position: Term) -> bool:
    """Whether a detail of a result is asked for: "la dirección del primero", and not "la tabla del siete"."""
    article = position.entries.get("connector")
    follows_de = "of" in position.before.tags or (article is not None and article.phrase == "del")
    return follows_de and position.quantity is not None and bool(position.quantity.ordinal)


def _names_only_other_things(request: Request) -> bool:
    """Whether a request's clause has a foreign noun and none of the portal's: "mi actividad en el reloj"."""
    if any(
        term is not request.key and term.has(NOUNS | tags("ad search own_searches agents")) for term in request.terms
    ):
        return False
    nouns = [term for term in request.terms if term is not request.key and term.before.has(_BEFORE_A_NOUN)]
    return any(is_foreign(term) and not _is_the_users(term) for term in nouns)


def _is_the_users(noun: Term) -> bool:
    """Whether a noun is the user's account, its history, a list of its things or a span of time."""
    return noun.has(tags("storey list")) or ("account" in noun.tags and not noun.word.startswith(("foto", "tarjeta")))


def _saves_another_thing(verb: Term) -> bool:
    """Whether "guardar" is said of something other than a search ("guarda la foto"), or is a noun."""
    if "definite" in verb.before.tags and verb.before.before.has(tags("of open see")):
        return True
    thing = verb.ahead(DETERMINERS, 2)
    return thing is not verb.after and ("number_sign" in thing.tags or not thing.has(_SAVED | _GRAMMAR))


def _asks_about_another_thing(verb: Term) -> bool:
    """Whether the enquiries are about something other than a listing: "quién preguntó por mi hermana"."""
    thing = verb.after.ahead(DETERMINERS, 2)
    return verb.after.has(tags("around for")) and not thing.has(_OF_THE_PORTAL | _GRAMMAR | tags("position located"))


def _is_one_of_many(key: Term) -> bool:
    """Whether a wall or an activity is one of several, and so not the portal's: "una actividad", "su muro"."""
    is_counted = "position" in key.before.tags and key.before.value > 0
    return is_counted or key.before.word in ("un", "una", "su")


def _complement(key: Term) -> Term | None:
    """The noun that completes a page's name: the "hermano" of "el muro de mi hermano"."""
    link = key.after if key.after.has(_TO_THE_COMPLEMENT) else key
    if "to" in key.after.tags and key.after.after.has(tags("verb unknown")):
        link = key.after.after
    complement = link.ahead(DETERMINERS, 2)
    return None if complement is key.after else complement
