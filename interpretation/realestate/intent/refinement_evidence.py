"""Whether a text asks to change the active search.

With one under way a single wish is enough, if it is a wish: "con jardín" is, and "riega el jardín" is not. Each
criterion is weighed by how sure its own words are and by what it hangs from, and the text by what else it holds.
"""

from interpretation.realestate.criteria.bare_figures import USUAL_BUDGETS, WIDEST_MOVE
from interpretation.realestate.criteria.draft import Draft, active_figure
from interpretation.realestate.criteria.steps import direction
from interpretation.realestate.intent.on_topic import names_another_topic
from interpretation.realestate.intent_ids import REFINE
from interpretation.realestate.parse.attachment import (
    REACH,
    asks_for_an_opinion,
    has_a_foreign_complement,
    has_a_foreign_governor,
    is_a_question_of_fact,
    is_foreign,
    is_said_of_another_thing_sought,
)
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import NOUNS, is_pointed_at
from interpretation.realestate.parse.places import GUESSED, KNOWN
from interpretation.realestate.parse.sizes import AREAS
from interpretation.realestate.parse.terms import BREAKS, DETERMINERS, Mood, Parse, Term, tags
from interpretation.text.dictionary import is_listed
from plano.api.json_values import Json

FOREIGN, UNLIKELY, DOUBTFUL, LIKELY, SURE = range(-2, 3)
ENOUGH = 2
SMALLEST_BUDGET = 2000
"""Below it, and with no budget to compare with, an amount is more likely a tip or a purchase."""

_WISHES = tags("unsupported desiredAmenities located propertyType operationType criterion pets neighbours")
_CRITERIA = _WISHES | NOUNS | tags("count area amount number cheaper larger budgetCurrency budgetPeriodicity")
_MOVES = tags("raise lower double half at_least at_most")
_FIGURES = tags("number amount")
_POINTING = tags("definite possessive demonstrative")
_THINGS = tags("unknown otherTopic quality")
_SPEAKER = ("me", "nos", "yo", "puedo", "podemos", "podria")
_PAST = ("é", "í", "ó", "aron", "eron", "aste", "iste")
_RETURNING = ("regres", "volv", "vuelv")
_PRONOUNS = ("le", "lo", "la", "los", "las")


def is_a_refinement(draft: Draft, parse: Parse, active: Json) -> bool:
    if REFINE in parse.tags:
        return True
    if draft.values or draft.cleared or draft.removed or draft.missing or draft.ambiguities:
        criteria = [term for term in draft.read if term.has(_CRITERIA | _MOVES | {"indefinite"})]
    else:
        criteria = [term for term in parse.having(_WISHES) if _is_a_wish_with_no_field(term)]
    if not criteria or asks_for_an_opinion(parse) or any(map(_is_for_another_thing, parse.having(tags("price")))):
        return False
    sureness = {term: _sureness(term, active) for term in criteria}
    weight = max(sureness[term] + _hold(term, parse, active) for term in criteria)
    has_an_everyday_sense = UNLIKELY in sureness.values()  # "pon el aire a veinte"
    return weight - has_an_everyday_sense + _setting(draft, parse) >= ENOUGH


def _is_for_another_thing(price: Term) -> bool:
    """Whether a budget is for something other than property: "mi presupuesto para la boda"."""
    thing = price.after.ahead(DETERMINERS, 1)
    is_a_noun = "for" in price.after.tags and thing is not price.after.after
    return is_a_noun and thing.has(tags("unknown otherTopic"))


def _is_a_wish_with_no_field(term: Term) -> bool:
    is_a_span_of_time = "storey" in term.tags and "floor" not in term.tags and not term.before.has(tags("of with"))
    if term.mood in (Mood.ASIDE, Mood.OUT_OF_SCOPE) or is_a_span_of_time or term.has(tags("code appraisal")):
        return False
    is_an_errand = term.governor and "drop" in term.governor.tags and term.has(tags("feature pet bathrooms"))
    return (term.governor is not None or "unsupported" in term.tags) and not is_an_errand  # "saca al perro"


def _sureness(term: Term, active: Json) -> int:
    """How seldom a criterion's words are said of anything else, from FOREIGN to SURE."""
    if "amount" in term.tags:
        return _sureness_of_an_amount(term, active)
    if "located" in term.tags:
        return _sureness_of_a_place(term)
    if "number" in term.tags:
        return _sureness_of_a_figure(term)
    if term.has(tags("pet_friendly cheaper")):
        return SURE
    if "pet" in term.tags and term.before.has(_POINTING) and term.before.before.has(BREAKS):
        return UNLIKELY  # the subject of "mi gato no come"
    if term.mood in (Mood.REFUSED, Mood.DROPPED):
        return DOUBTFUL if "feature" in term.tags else LIKELY if "homonym" in term.tags else SURE
    if term.has(tags("count area")):
        return _sureness_of_a_size(term, active)
    if term.has(NOUNS):
        return _sureness_of_a_noun(term)
    if term.back(tags("indefinite quality"), 2).has(tags("with admits")):
        return SURE
    if "operationType" in term.tags:
        return _sureness_of_an_operation(term)
    if term.has(tags("homonym feature side")):  # with an article it is there already: "pon el aire", "baja la luz"
        return UNLIKELY if term.before.has(DETERMINERS | tags("more fewer")) else DOUBTFUL
    is_a_venue = "to" in term.before.tags and term.before.before.has(tags("go light"))  # "voy al gimnasio"
    is_priced = term.back(tags("indefinite of"), 2).has(tags("price"))  # "precio de un jacuzzi"
    return UNLIKELY if (is_a_venue and "price" not in term.tags) or is_priced else LIKELY


def _sureness_of_an_operation(term: Term) -> int:
    if term.before.word in _PRONOUNS and term.word.endswith(("o", "mos")):  # a verb: "mejor la rento"
        return LIKELY
    return UNLIKELY if term.before.has(_POINTING) else SURE if term.before.has(tags("in to")) else LIKELY


def _sureness_of_a_noun(term: Term) -> int:
    if is_pointed_at(term) and not _is_a_new_type(term):
        return UNLIKELY
    is_an_adjective = term.before.has(tags("unknown business criterion feature"))  # "ferias locales"
    return LIKELY if "homonym" not in term.tags else FOREIGN if is_an_adjective else DOUBTFUL


def _sureness_of_an_amount(term: Term, active: Json) -> int:
    if not _could_be_the_budget(term, active):
        return FOREIGN if "to" in term.after.tags else DOUBTFUL  # "30 pesos al mesero"
    counts_things = "unknown" in term.after.tags and term.after.word.endswith("s") and is_listed(term.after.word)
    if (counts_things or _is_arithmetic(term)) and not (term.bound or (term.quantity and term.quantity.currency)):
        return DOUBTFUL if counts_things else UNLIKELY  # "10 mil pasos", "siete mil entre doce"
    budget = active_figure(active, "budgetMax")
    return DOUBTFUL if term.value * 4 < budget and not (term.bound or direction(term)) else SURE


def _sureness_of_a_figure(term: Term) -> int:
    if term.before.word in ("la", "las") or _is_arithmetic(term):  # a time of day, a sum
        return UNLIKELY
    if any(each.has(tags("spending pay")) for each in term.preceding(4)):
        return UNLIKELY if "in" in term.before.tags else SURE  # "llego en 20"
    return LIKELY if term.bound or any(each.has(tags("price size")) for each in term.preceding(4)) else DOUBTFUL


def _is_arithmetic(term: Term) -> bool:
    """Whether a figure is part of a sum: "cinco más cinco", "siete mil entre doce"."""
    pairs = ((term.before, term.before.before), (term.after, term.after.after))
    return any(sign.has(tags("more fewer between around")) and other.has(_FIGURES) for sign, other in pairs) or any(
        "and" in sign.tags and "number" in other.tags & term.tags for sign, other in pairs
    )


def _sureness_of_a_place(term: Term) -> int:
    if term.rank == GUESSED and not is_corrected(term):
        return FOREIGN
    if term.rank < KNOWN and any(each.has(tags("create go copula")) for each in term.preceding(3)):
        return (
            DOUBTFUL if "wishes" in term.back(tags("in around definite"), 2).tags else UNLIKELY
        )  # "crees en la magia"
    return LIKELY if term.rank >= KNOWN and (term.entries or not term.value.islower()) else DOUBTFUL


def _sureness_of_a_size(term: Term, active: Json) -> int:
    """The sureness of a count or area. Everyday talk has "un baño", and seldom "con un baño" or "3 recámaras"."""
    if term.before.has(_POINTING):
        return DOUBTFUL
    is_a_product = term.quantity and term.quantity.sides and not term.before.has(tags("of landArea"))
    if (is_a_product and active.get("propertyType") != "land") or _is_arithmetic(term):  # "doce por doce"
        return UNLIKELY
    if "area" in term.tags and term.param in active:
        return SURE
    is_a_step = term.step or "another" in term.tags or term.after.has(tags("more fewer"))
    if is_a_step or term.bound or "with" in term.before.tags or (term.value > 1 and term.param):
        return SURE
    return LIKELY if term.param == "parkingSpots" or "area" in term.tags else DOUBTFUL


def _is_a_new_type(term: Term) -> bool:
    verb = term.back(DETERMINERS | tags("to around"), 2)
    return verb.has(tags("change correction")) or ("go" in verb.tags and verb.word.startswith(_RETURNING))


def _could_be_the_budget(term: Term, active: Json) -> bool:
    if term.quantity and term.quantity.currency == "EUR":
        return False
    return term.value >= min(active_figure(active, "budgetMax") / 10 or SMALLEST_BUDGET, SMALLEST_BUDGET)


def _is_what_the_speaker_can_pay(term: Term, parse: Parse, active: Json) -> bool:
    """Whatever its verb, a clause about the speaker ends in an amount of the budget's size: "mi papá me pone 12 mil".

    One in the past tells what happened: "me robaron 12 mil".
    """
    usual = active_figure(active, "budgetMax") or USUAL_BUDGETS.get(active.get("operationType", ""))
    if "amount" not in term.tags or not usual or not usual / WIDEST_MOVE <= term.value <= usual * WIDEST_MOVE:
        return False
    clause = list(term.preceding(REACH))
    is_personal = any(word.word in _SPEAKER or word.has(tags("possessive")) for word in clause)
    is_a_wish = bool(clause) and "that" in clause[-1].tags
    is_past = any("unknown" in word.tags and parse.typed(word).lower().endswith(_PAST) for word in clause)
    ends_the_clause = term.ahead(tags("light budgetPeriodicity")).has(BREAKS)
    return (is_personal or is_a_wish) and ends_the_clause and not is_past


def _hold(term: Term, parse: Parse, active: Json) -> int:
    """1 for a criterion that stands alone or is asked for, and less the more a foreign word claims it."""
    if is_said_of_another_thing_sought(term):
        return -2
    if has_a_foreign_governor(term):
        is_a_step = "amount" in term.tags and direction(term)
        is_a_size = term.param in AREAS or (term.param in ("bedrooms", "bathrooms") and term.rank)
        is_a_plain_figure = term.bound or is_a_step or is_a_size
        return 0 if is_a_plain_figure or _is_what_the_speaker_can_pay(term, parse, active) else -1
    return 0 if has_a_foreign_complement(term) and not term.has(tags("pet")) and "with" not in term.before.tags else 1


def _setting(draft: Draft, parse: Parse) -> int:
    """What the rest of the text adds to the weight of its criteria, or takes from it."""
    insists = any(_insists(term, parse) for term in parse.terms)
    if any(_opens_its_clause_as_a_wish(term) for term in draft.read):
        return 2 if insists else 1
    if names_another_topic(parse):
        return insists - 2
    if is_a_question_of_fact(parse):
        return insists - 1 - ("copula" in parse.tags or any(map(is_foreign, parse.terms)))
    return 2 if insists else int(all(term in draft.read or _is_grammar(term) for term in parse.terms))


def _opens_its_clause_as_a_wish(criterion: Term) -> bool:
    """Whether only "con" or "que tenga" precedes a criterion, so that the rest is its reason."""
    lead = list(criterion.preceding(REACH))
    is_bare = all(term.has(tags("with that and light indefinite correction")) for term in lead)
    is_worded_so = any(term.word in ("con", "tenga", "tengan") for term in lead)
    return criterion.has(tags("desiredAmenities count")) and is_bare and is_worded_so


def _is_grammar(term: Term) -> bool:
    return not is_foreign(term) and not term.has(tags("quality unsupported thing intent open contact book send move"))


def _insists(word: Term, parse: Parse) -> bool:
    """Whether a word only makes sense of a search under way: "mejor", "que tenga", "súbele", "el presupuesto"."""
    if "correction" in word.tags:
        return "definite" not in word.before.tags
    if word.has(tags("change raise lower drop")) and parse.typed(word).lower().endswith(_PRONOUNS):
        return "delete" not in word.tags or word.word != parse.typed(word).lower()  # "cancela" has no pronoun
    if word.word in ("ahi", "alla", "por ahi", "por alla"):
        return word.before.has(tags("see seek change"))
    if word.word in ("que", "que no", "q", "ke", "k"):
        verb = word.ahead(tags("not"), 1)
        is_of_another_thing = word.before.has(_THINGS) and word.before.word.endswith("s")  # "bares que acepten perros"
        return verb.has(tags("with admits wishes")) and not verb.word.startswith("tien") and not is_of_another_thing
    return word.has(tags("insists indifferent search filter")) or (word.word == "zona" and "to" in word.after.tags)
