"""Whether a text is meant for a property portal: "enciende la luz de la oficina" names an office and seeks none.

Words that can only be about property are weighed against those that are strange to it.
"""

from itertools import chain

from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.intent.everyday_senses import is_about_another_thing, is_about_any_mail
from interpretation.realestate.intent.requests import Request
from interpretation.realestate.intent_ids import ACTIVITY, HELP, LEADS, MATCHES, OFFER, REFINE, SAVE, SEARCH, WALL
from interpretation.realestate.parse.attachment import (
    has_a_foreign_complement,
    has_a_foreign_governor,
    is_a_question_of_fact,
    is_foreign,
)
from interpretation.realestate.parse.nouns import NOUNS, is_a_purpose, is_pointed_at
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import ARTICLES, DETERMINERS, Mood, Parse, Tags, Term, tags
from interpretation.text.dictionary import can_be_verb, is_listed, is_verb

BEYOND_DOUBT = 7
NEAR = 3
CLAUSE = 8
OTHER_TOPIC = 3
"""How many unknown words one of another topic is worth."""

_STRANGE = tags("unknown otherTopic")
_NOISE = tags("unknown otherTopic located ignored vehicles")
_EVIDENCE = NOUNS | tags("operationType count area amount desiredAmenities located pet_friendly financing terms")
_ANCHORS = _EVIDENCE | tags("seek pet criterion number ad publish")
_REQUESTS = frozenset({"seek", "anew", SEARCH, REFINE, MATCHES})
_ONE_WORD_REQUESTS = (ACTIVITY, HELP, LEADS, SAVE, WALL)
_OF_THE_PORTAL = tags("propertyType entityType operationType ad search own_searches agents filter named site")
_NO_PAGES = tags("financing investmentType serviceType vehicles")
_UNKNOWN_NAMES = tags("unknown located")
_VAGUE = tags("homonym entityType")


def is_a_search(draft: Draft, parse: Parse) -> bool:
    if "propertyType" in draft.values and "operationType" in draft.values and _is_plain(parse):
        return True
    is_asked = bool(parse.wanted(_REQUESTS))
    evidence = _evidence(parse)
    if evidence >= BEYOND_DOUBT:
        return bool(draft.values or draft.ambiguities)
    if _is_claimed_by_another_thing(parse) or _rests_on_one_doubtful_word(parse):
        return False
    noise = _noise(parse)
    surest_head = max(map(_weight, parse.having(NOUNS)), default=0)
    if surest_head >= 2 and evidence >= 4 and "otherTopic" not in parse.tags:
        noise = 0
    elif surest_head < 2:  # with no sure head, any other thing is noise
        other_things = [term for term in parse.having(tags("business telephone")) if not is_a_purpose(term)]
        noise += sum(term not in draft.read for term in other_things)
        noise *= 2 if "entityType" in draft.values and parse.tags.isdisjoint(tags("amount area")) else 1
        evidence += 2 * any(map(_asks_what_there_is, parse.having(tags("exists"))))
    if not (draft.values or draft.ambiguities):
        return is_asked and not parse.having(_NOISE | tags("quality unsupported thing"))
    if evidence + is_asked >= noise + 2:
        return evidence > 2 or is_asked or not any(map(_is_another_command, parse.having(tags("verb"))))
    is_terse = all(term in draft.read or term.has(tags("connector voice pause stop")) for term in parse.terms)
    return evidence > 0 and not noise and is_terse


def _is_plain(parse: Parse) -> bool:
    """Whether the text has nothing strange to property near its words of the trade."""
    for term in parse.having(_NOISE):
        if "located" not in term.tags or term.rank < KNOWN:
            return not _noise(parse)
    return True


def _is_claimed_by_another_thing(parse: Parse) -> bool:
    """Whether, with no terms, size or known place, each noun hangs from a foreign word: "dibuja una casa"."""
    nouns = parse.having(NOUNS)
    if not nouns:
        return "area" in parse.tags and is_a_question_of_fact(parse)
    are_several = any("propertyType" in noun.tags and noun.word[-1] == "s" and not noun.has(_VAGUE) for noun in nouns)
    if are_several or not parse.tags.isdisjoint(tags("count amount pet_friendly admits financing")):
        return False
    if any(term.rank >= KNOWN for term in parse.having(tags("located"))) or any(
        "in" in term.before.tags for term in parse.having(tags("operationType"))
    ):
        return False
    is_for_whoever = parse.terms[0].word == "quien" and "serviceType" in parse.tags
    if is_a_question_of_fact(parse) and parse.tags.isdisjoint(tags("price seek operationType")) and not is_for_whoever:
        return True
    return all(map(_is_anothers, nouns))


def _rests_on_one_doubtful_word(parse: Parse) -> bool:
    """Whether a single word speaks for property, in a clause that holds something foreign to it.

    Two signs bear each other out, as a type and a known place do. One alone must be all that its clause is about.
    """
    signs = [term for term in parse.having(_EVIDENCE) if _weight(term)]
    if parse.tags.isdisjoint(NOUNS) and any(map(_deals_in_something_else, parse.having(tags("operationType")))):
        signs = [term for term in signs if "located" not in term.tags]
    if len(signs) != 1 or "located" in signs[0].tags:
        return False
    sign = signs[0]
    if "of" in sign.before.tags and sign.before.before.has(tags("feature details")):  # "planos de casas"
        return True
    clause = [*sign.preceding(CLAUSE), *sign.following(CLAUSE)]
    if "homonym" in sign.tags and any(HELP in term.tags for term in clause):  # "ayúdame con fracciones"
        return True
    foreign = [term for term in clause if is_foreign(term) and not _may_be_a_place(term) and not _is_in_a_wish(term)]
    return bool(foreign) and not _is_sought_in_person(sign)


def _deals_in_something_else(operation: Term) -> bool:
    """Whether a foreign noun comes just before an operation, which a place then cannot rescue: "artesanías venden"."""
    thing = operation.back(tags("in light"), 2)
    return "unknown" in thing.tags and is_listed(thing.word) and not is_verb(thing.word)


def _may_be_a_place(term: Term) -> bool:
    return "located" in term.tags and term.back(ARTICLES, 1).has(tags("in around"))


def _is_in_a_wish(word: Term) -> bool:
    """Whether a word is the verb of a wish such as "que sí le sepa"."""
    return can_be_verb(word.word) and "that" in word.back(tags("light not")).tags


def _is_sought_in_person(noun: Term) -> bool:
    """Whether a noun is asked for as house hunters do ("busco casa ecológica"), and not as an errand."""
    asker = noun.back(tags("indefinite quality light"), 3)
    if "seek" not in asker.tags or "errand" in asker.tags or "homonym" in noun.tags:
        return False
    is_bare = "indefinite" not in noun.before.tags
    return is_bare or ("propertyType" in noun.tags and not ("of" in noun.after.tags and has_a_foreign_complement(noun)))


def _is_anothers(noun: Term) -> bool:
    if "for" in noun.before.before.tags and is_pointed_at(noun):  # "muebles para el depa"
        return True
    if not noun.has(_VAGUE | {"everyday"}):
        return False
    is_qualified = "of" in noun.after.tags and has_a_foreign_complement(noun)
    is_a_possession = "with" in noun.before.tags and "quality" in noun.before.before.tags  # "novia con casa"
    return is_qualified or is_a_possession or has_a_foreign_governor(noun)


def _asks_what_there_is(term: Term) -> bool:
    """Whether a word asks what is on offer: "busco algo en Tlaxcala", "qué tienen por 500 mil"."""
    return term.before.has(tags("seek want edge that")) and (term.word == "algo" or term.after.has(tags("in around")))


def _is_another_command(verb: Term) -> bool:
    return not verb.has(tags("see light unsupported quality")) and not is_a_purpose(verb)


def is_an_offer(parse: Parse) -> bool:
    owned = sum(2 if "homonym" in term.tags else 4 for term in parse.having(NOUNS) if is_pointed_at(term))
    evidence = _evidence(parse) + owned + 2 * len(parse.having(tags("ad publish") | {OFFER}))
    if parse.tags.isdisjoint(NOUNS | tags("operationType count area ad publish") | {OFFER}):
        return False
    noise = _noise(parse) + len(parse.having(tags("account")))
    return evidence >= BEYOND_DOUBT or evidence > noise + bool(noise)


def names_another_topic(parse: Parse) -> bool:
    """Whether another topic is the text's subject, and not its purpose or reason: "con clima, porque hace calor"."""
    return any(_strangeness(term) == OTHER_TOPIC for term in parse.having(tags("otherTopic")))


def is_a_request(request: Request, parse: Parse) -> bool:
    """Whether it is the portal that is asked: it is in "ver resultados", and not in "ver resultados del partido"."""
    key = request.key
    if key is None:
        return True
    if key.has(tags("messages save")) and is_a_purpose(key):  # "bodega para guardar muebles"
        return False
    if is_about_another_thing(request, key) or is_about_any_mail(request, parse):
        return False
    if request.intent in _ONE_WORD_REQUESTS and _holds_another_subject(request, parse):
        return False
    if request.intent == MATCHES and is_a_question_of_fact(parse) and sum(map(is_foreign, parse.terms)) > 1:
        return False
    strange = [term for term in request.terms if term.has(_STRANGE) or ("located" in term.tags and term.rank < KNOWN)]
    if not strange:
        return True
    others = frozenset().union(*[term.tags for term in request.terms if term is not key])
    is_the_portals = "thing" in key.tags and "verb" in others
    if "otherTopic" in others and not is_the_portals:
        return False
    if "position" in key.tags or "possessive" in key.before.tags:
        return True
    complement = key.ahead(DETERMINERS | tags("of to for in around with create telephone"), 3)
    if complement in strange and (complement is not key.after or others.isdisjoint(tags("verb thing who possessive"))):
        return False
    is_bare = " " not in key.word and others.isdisjoint(tags("thing intent verb"))
    near = [term for term in chain(key.preceding(NEAR), key.following(NEAR)) if term in strange]
    return len(near) <= 2 - is_bare and not (is_bare and strange[-1].start > key.start)


def _holds_another_subject(request: Request, parse: Parse) -> bool:
    """Whether a request that one word makes ("muro") shares its clause with a noun that is none of the portal's.

    Help is asked for about anything, so for that the whole text counts: "me muerdo las uñas, cómo le hago".
    """
    terms = parse.terms if request.intent == HELP else request.terms
    if any(term.has(_OF_THE_PORTAL) or "busqueda" in term.word for term in terms):
        return False
    if request.intent == SAVE and is_a_question_of_fact(parse):
        return True
    if request.intent == WALL and "go" in terms[0].tags:
        return False
    if request.key and "messages" in request.key.tags and "for" in request.key.after.tags:
        return True
    return any(term.has(_NO_PAGES) or (term.has(_UNKNOWN_NAMES) and not _is_a_verb(term)) for term in terms)


def _is_a_verb(word: Term) -> bool:
    return is_verb(word.word) or word.before.word in ("ha", "han", "he", "hemos")


def _noise(parse: Parse) -> int:
    """The weight against property: other topics anywhere, and unknown words that stand near a word of the trade."""
    if _NOISE.isdisjoint(parse.tags):
        return 0
    is_dealt_in = "operationType" in parse.tags  # a hotel is another topic, until it is for sale
    strange = [term for term in parse.having(_NOISE) if not (is_dealt_in and term.has(NOUNS))]
    return sum([_strangeness(term) for term in strange if "otherTopic" in term.tags or _is_near(term, _ANCHORS)])


def _is_near(term: Term, anchors: Tags) -> bool:
    return term.has(anchors) or any(each.has(anchors) for each in chain(term.preceding(NEAR), term.following(NEAR)))


def _strangeness(term: Term) -> int:
    if "otherTopic" in term.tags:
        is_a_purpose = "for" in term.back(ARTICLES | {"create"}, 3).tags
        is_a_reason = "but" in term.back(tags("definite light unknown with"), 4).tags
        return 1 if term.mood is not Mood.WANTED or is_a_purpose or is_a_reason else OTHER_TOPIC
    return int("located" not in term.tags or term.rank < KNOWN)


def _evidence(parse: Parse) -> int:
    return sum(map(_weight, parse.having(_EVIDENCE)))


def _weight(term: Term) -> int:
    if term.mood in (Mood.ASIDE, Mood.OUT_OF_SCOPE):
        return 0
    if term.has(NOUNS):
        return _weight_of_a_noun(term)
    if "operationType" in term.tags:
        is_a_bill = term.before.has(tags("definite possessive"))
        thing = term.ahead(DETERMINERS | {"of"}, 2)
        deals_in_other_things = thing.has(tags("unknown otherTopic vehicles ignored")) and (
            thing is not term.after or "buy" in term.tags
        )
        return 0 if is_a_bill or deals_in_other_things else 1 if term.has(tags("buy homonym")) else 2
    if "located" in term.tags:
        return int(term.rank >= KNOWN)
    return 2 if term.has(tags("area pet_friendly")) or ("count" in term.tags and term.rank) else 1


def _weight_of_a_noun(term: Term) -> int:
    if "buy" in term.tags:
        return 2
    if is_pointed_at(term):
        is_described = term.ahead(tags("in of with quality"), 2).has(tags("operationType count area"))
        return 2 * is_described
    asker = term.back(tags("indefinite quality light see operationType of"), 4)
    is_asked_for = asker.has(tags("seek want exists buy offer self"))
    if "homonym" in term.tags:
        is_an_adjective = term.before.has(tags("unknown otherTopic business feature"))
        is_dealt_in = any("operationType" in each.tags for each in term.following(6))
        return 0 if is_an_adjective else 1 + (is_dealt_in or (is_asked_for and "otherTopic" not in term.tags))
    opens_a_phrase = term.before.has(tags("stop pause colon but indefinite operationType"))
    return (4 if is_asked_for else 3 if opens_a_phrase else 2) - ("entityType" in term.tags)
