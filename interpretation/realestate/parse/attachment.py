"""What a word of the trade hangs from. In "riega el jardín" and "un traje de baño" it belongs to a foreign word."""

from interpretation.realestate.intent_ids import ACTIVITY, HELP, WALL
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import DETERMINERS, Parse, Term, tags
from interpretation.text.dictionary import can_be_verb, is_verb

REACH = 12
SHORTEST_NOUN = 3

_FOREIGN = tags("unknown otherTopic ignored business")
_NOUNS_IF_DETERMINED = tags("quality feature storey side code list account telephone messages vehicles place_head use")
_OURS = tags("count propertyType desiredAmenities zone")
_TO_THE_COMPLEMENT = DETERMINERS | tags("of number")
_ASKING = tags("want seek change raise lower drop exists see have admits pay spending correction insists colon reports")
_ERRANDS = tags("book contact send save resume publish delete open") | {ACTIVITY, HELP, WALL}
_CONDITIONAL = ("ria", "riamos", "rian")
_VENUES = tags("desiredAmenities parkingSpots count")
_ASK_WITH_AN_ACCENT = ("como", "donde", "que", "cuando")


def is_foreign(term: Term) -> bool:
    """Whether a term names something that a portal does not deal in. "Nuevo" describes a house; "la luz" is a thing."""
    if "located" in term.tags:
        return term.rank < KNOWN
    if term.word.endswith("mente") or ("unknown" in term.tags and len(term.word) < SHORTEST_NOUN):
        return False
    is_a_thing = term.has(_FOREIGN) or (term.has(_NOUNS_IF_DETERMINED) and term.before.has(DETERMINERS))
    return is_a_thing and not term.has(_OURS)


def has_a_foreign_governor(term: Term) -> bool:
    """Whether, going back from a term in its clause, a foreign word or an errand comes before any word of asking."""
    for word in term.preceding(REACH):
        if word.has(_ASKING) or _tells_of_the_household(word) or _words_a_wish(word):
            return False
        if is_foreign(word) or word.has(_ERRANDS):
            return True
    return False


def _tells_of_the_household(word: Term) -> bool:
    """Whether an unknown verb is about "us", and so no command: "compramos", "nos convendría"."""
    return "unknown" in word.tags and (word.word.endswith(("amos", "emos", "imos")) or word.before.word == "nos")


def _words_a_wish(verb: Term) -> bool:
    """Whether a verb's form makes it one of wishing: a conditional ("preferiría"), or after "quiero que"."""
    if not verb.has(tags("unknown light")) or not can_be_verb(verb.word):
        return False
    link = verb.back(tags("light"), 2)
    return verb.word.endswith(_CONDITIONAL) or (link.word == "que" and _is_wishing(link.before))


def _is_wishing(word: Term) -> bool:
    """Whether a word is a verb of wanting, or the adjective of "sería conveniente"."""
    return word.has(tags("want seek")) or word.before.word.endswith(_CONDITIONAL)


def has_a_foreign_complement(term: Term) -> bool:
    """Whether a foreign word completes a term: "la casa blanca", "la quinta de Beethoven", "rentar un coche"."""
    return is_foreign(term.ahead(_TO_THE_COMPLEMENT, 3))


def is_said_of_another_thing_sought(term: Term) -> bool:
    """Whether a criterion's clause looks for something else: "hay cafeterías que acepten mascotas"."""
    clause = [term, *term.preceding(REACH)]
    verb = next((word for word in reversed(clause) if word.has(tags("seek exists see"))), None)
    if verb is None:
        return False
    thing = verb.ahead(tags("indefinite"), 1)
    if "errand" in verb.tags and thing.has(_VENUES) and not thing.has(tags("propertyType")):
        is_one_of_many = thing.before.word in ("un", "una", "algun", "alguna") or "in" in thing.after.tags
        return is_one_of_many and thing.param in (None, "parkingSpots")
    is_a_noun = thing is not verb.after or thing.word.endswith("s") or thing.after.has(tags("in"))
    is_another = thing.has(tags("unknown otherTopic business")) or (
        "feature" in thing.tags and "in" in thing.after.tags
    )
    return is_a_noun and is_another and thing is not term and not is_verb(thing.word)


def asks_for_an_opinion(parse: Parse) -> bool:
    """Whether the text opens by asking what is safe, wise or possible: "¿es segura la Doctores?", "¿se puede…?"."""
    first = parse.terms[0].ahead(tags("and"), 1) if parse.terms[0].word == "¿" else parse.terms[0]
    adjective = first.ahead(tags("light"), 1)
    is_a_judgement = first.word in ("es", "son", "esta") and (
        "quality" in adjective.tags or (adjective.has(tags("homonym unknown")) and "definite" in adjective.after.tags)
    )
    is_a_permission = first.word == "se" and first.after.word == "puede" and "buy" in first.after.after.tags
    return "?" in parse.text and ("advice" in first.tags or is_a_judgement or is_a_permission)


def is_a_question_of_fact(parse: Parse) -> bool:
    """Whether the text opens as "cuánto mide" or "quién vive" do, and not as "qué tal" or "qué hay"."""
    first = next((term for term in parse.terms if term.word != "¿"), None)
    if first is None or "question" not in first.tags:
        return False
    if first.word == "que" and first.after.has(tags("exists proposals")):
        return False
    return first.word not in _ASK_WITH_AN_ACCENT or parse.typed(first).lower() != first.word
