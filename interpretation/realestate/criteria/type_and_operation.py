"""What is sought or offered, and on what terms: the head noun gives the type, and the first operation stands."""

from dataclasses import dataclass
from functools import partial

from interpretation.contract.domain import SUBTYPE_OF_ENTITY
from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.attachment import has_a_foreign_governor
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import MODIFIERS, NOUNS, SUBTYPES, is_a_purpose, is_owned, is_pointed_at
from interpretation.realestate.parse.terms import ARTICLES, BREAKS, DETERMINERS, Mood, Parse, Term, tags
from plano.api.json_values import Json

NARROWER = {"sale": {"auction", "transfer", "exchange", "presale"}, "rent": {"temporary_rent"}}
"""Operations that say more than the plain one beside them."""
HOSTED = ("apartment", "office", "commercial")
"""The types that stand inside a building."""
HOMES = ("house", "apartment")
HEADLINE = 160
"""In characters: further from the first operation, another is only mentioned."""

_OPERATIONS = tags("operationType")
_BEFORE_A_HEAD = tags("edge seek want")
_DESCRIBING = tags("with without admits quality desiredAmenities pets unsupported storey")


@dataclass(slots=True)
class Head:
    entity: str
    kind: str
    """The subtype's param, or `entityType` where the noun is as general as "propiedad"."""
    terms: list[Term]
    """More than one where they are alternatives."""


def keep_open_alternatives(parse: Parse) -> None:
    """With no search to withdraw them from, "casa o depa, me da igual" still leaves the two to choose between."""
    for term in parse.having(tags("propertyType operationType")):
        if term.governor and "indifferent" in term.governor.tags:
            term.mood, term.governor = Mood.WANTED, None


def find_head(parse: Parse, is_offer: bool, active: Json) -> Head | None:
    nouns = [term for term in parse.wanted(NOUNS) if not _is_a_feature(term, active)]
    if parse.is_description and not parse.tags.isdisjoint(tags("count area")) and "operationType" in parse.tags:
        nouns = [term for term in nouns if _can_head_a_listing(term)]
    if "propertyType" in active:
        nouns = [term for term in nouns if not _is_no_new_type(term, parse, active["propertyType"])]
    if not nouns:
        return None
    if len(nouns) == 1 and "propertyType" in nouns[0].tags and nouns[0].before.has(_BEFORE_A_HEAD):
        return Head("property", "propertyType", nouns)
    invests = "investmentType" in active or (
        len(nouns) > 1 and any(_value(term, "entityType") == "investment" for term in nouns)
    )
    ranks = [_rank(term, is_offer, invests) for term in nouns]
    best = max(ranks)
    if best < 0:
        return None
    at = ranks.index(best)
    first = nouns[at]
    for entity, kind in SUBTYPE_OF_ENTITY.items():
        if kind in first.entries:
            rivals = [
                term
                for term, rank in zip(nouns[at:], ranks[at:], strict=True)
                if kind in term.entries and rank >= best - 1
            ]
            return Head(entity, kind, choose(rivals, partial(_value, kind=kind), active.get(kind)))
    return Head(first.entries["entityType"].value, "entityType", [first])


def _is_no_new_type(term: Term, parse: Parse, sought: str) -> bool:
    """Whether a noun leaves the active type alone: it names the building, a room, a use or the speaker's own."""
    if "host" in term.tags and sought in HOSTED:
        is_described = term.ahead(tags("that light not"), 3).has(_DESCRIBING)
        return is_described or term.back(tags("indefinite"), 1).has(tags("in definite"))
    if "spending" in term.tags and "investmentType" not in parse.tags:  # "puedo invertir 3 millones"
        return term.ahead(tags("about"), 1).has(tags("amount number")) and not is_corrected(term)
    if _value(term, "entityType") == "service" and "with" in term.back(ARTICLES, 1).tags:  # water and power
        return True
    if sought in HOMES and _is_a_room_of_the_home(term):
        return True
    if is_a_purpose(term):
        return "count" in parse.tags or (
            "propertyType" in term.tags and not is_corrected(term) and term.word[-1] != "s"
        )
    if "propertyType" not in term.tags or is_corrected(term):
        return False
    if is_pointed_at(term) and "move" in term.before.before.tags:  # "me cambiaron la oficina a Santa Fe"
        return True
    if term.back(ARTICLES, 1).word in ("tengo", "tenemos") or _is_an_annex(term):
        return True
    says_more = not parse.tags.isdisjoint(tags("count desiredAmenities"))
    is_used = "use" in term.before.before.tags and term.before.word in ("de", "como")
    return says_more and (is_used or (is_pointed_at(term) and has_a_foreign_governor(term)))


def _is_a_room_of_the_home(noun: Term) -> bool:
    """Whether a word for a type is one for a room here: "necesito un estudio", "una bodega para mis cosas"."""
    if "desiredAmenities" not in noun.tags or is_corrected(noun) or "in" in noun.after.tags:
        return False
    is_for_own_things = "for" in noun.after.tags and noun.after.after.has(tags("possessive definite save"))
    is_a_study = noun.word == "estudio" and noun.back(ARTICLES, 1).has(tags("seek want"))
    return is_a_study or is_for_own_things or noun.back(ARTICLES, 1).word == "espacio para"


def _is_an_annex(term: Term) -> bool:
    """Whether a type is wanted beside the one sought: so in "que tenga un depa aparte", not in "prueba con depa"."""
    link = next((each for each in term.preceding(3) if "with" in each.tags), None)
    return link is not None and link.before.has(BREAKS | tags("that and")) and not term.word.endswith("s")


def _can_head_a_listing(term: Term) -> bool:
    """Whether a noun may be what a listing offers, and not one of its rooms, its surroundings or its paperwork."""
    if "propertyType" not in term.tags:
        return _value(term, "entityType") == "property" or "seek" in term.back(ARTICLES).tags
    if "operationType" in term.ahead(tags("in quality"), 2).tags:
        return True
    is_where_it_stands = term.back(ARTICLES, 1).has(tags("in nearby"))
    is_a_label = "landArea" in term.tags and "colon" in term.after.tags
    is_a_part = is_a_label or term.has(tags("desiredAmenities homonym")) or _value(term, "propertyType") == "building"
    return not is_where_it_stands and (term.start < HEADLINE // 2 or not is_a_part)


def is_the_active_one(head: Head, active: Json) -> bool:
    """Whether the head noun only refers to what is already sought: "que la casa tenga jardín"."""
    first = head.terms[0]
    return len(head.terms) == 1 and _value(first, head.kind) == active.get(head.kind) and is_pointed_at(first)


def _value(term: Term, kind: str) -> str | None:
    return term.entries[kind].value if kind in term.entries else None


def _is_a_feature(term: Term, active: Json) -> bool:
    """Whether a noun only describes the property: "con bodega", "con crédito hipotecario", "terreno: 200 m2"."""
    if not term.has(tags("desiredAmenities unsupported landArea")):
        return False
    before = term.back(ARTICLES | MODIFIERS, 2)
    if before.has(tags("with admits")):
        return True
    if "landArea" in term.tags and active.get("propertyType") == "house" and "more" in term.before.tags:
        return True
    if "landArea" in term.tags and "area" in term.ahead(tags("of to colon copula with about")).tags:
        return active.get("propertyType") == "house" and not is_corrected(term)
    is_added = before.has(tags("and change")) or "and" in term.after.tags
    return "desiredAmenities" in term.tags and "propertyType" in active and is_added


def _rank(term: Term, is_offer: bool, invests: bool) -> int:
    if "propertyType" in term.tags and term.before.has(_BEFORE_A_HEAD):
        return 5
    if _value(term, "investmentType") == "development" and not invests:
        return -1
    if term.tags.isdisjoint(SUBTYPES):
        is_a_property = _value(term, "entityType") == "property"
        return 0 if is_a_property and not is_offer and is_owned(term) else 1 if is_a_property else 2
    if not is_offer and (
        is_owned(term) or "self" in term.back(ARTICLES, 1).tags or "have" in term.back(ARTICLES, 1).tags
    ):
        return 0 if "have" in term.back(ARTICLES, 1).tags else -1
    if is_a_purpose(term):
        return 3
    is_in_passing = not is_offer and is_pointed_at(term) and not term.before.before.has(tags("stop pause seek want"))
    if is_in_passing or ("propertyType" not in term.tags and term.has(tags("unsupported quality"))):
        return 4
    return 6 if "investmentType" in term.tags and _value(term, "investmentType") != "development" else 5


def read_head(draft: Draft, head: Head) -> None:
    first = head.terms[0]
    rule = first.entries[head.kind].rule
    draft.state("entityType", head.entity, rule, first)
    if len(head.terms) > 1:
        draft.doubt([(head.kind, _value(term, head.kind)) for term in head.terms], *head.terms)
    elif head.kind != "entityType":
        draft.state(head.kind, _value(first, head.kind), rule, first)


def read_operation(draft: Draft, parse: Parse, head: Head | None, is_offer: bool, active: Json) -> None:
    if head and head.entity != "property":
        first = head.terms[0]
        operation = f"{head.entity}_{'offer' if is_offer else 'request'}"
        draft.state("operationType", operation, first.entries[head.kind].rule, first)
        return
    terms = parse.wanted(_OPERATIONS)
    if parse.is_listing:  # far down, "ideal para rentas" is what a buyer could do with it
        terms = [term for term in terms if term.start < HEADLINE or not is_a_purpose(term)]
    terms = [term for term in terms if "vehicles" not in term.ahead(DETERMINERS, 1).tags]  # "voy a comprar coche"
    if active.get("operationType") in NARROWER["sale"]:  # an auction is bought too: "quiero comprar de contado"
        terms = [term for term in terms if "buy" not in term.tags or is_corrected(term)]
    if not terms:
        return
    if len(terms) == 1:
        draft.state("operationType", _operation(terms[0]), terms[0].entries["operationType"].rule, terms[0])
        return
    direct = [term for term in terms if not is_a_purpose(term) or term.after.has(tags("or"))] or terms
    chosen = choose(direct, _operation, active.get("operationType"))
    if len(chosen) > 1:
        draft.doubt([("operationType", _operation(term)) for term in chosen], *chosen)
        return
    plain = chosen[0]
    rivals = terms if _operation(plain) == "rent" else direct
    narrower = NARROWER.get(_operation(plain), set())
    near = (term for term in rivals if _operation(term) in narrower and abs(term.start - plain.start) < HEADLINE)
    term = next((term for term in near if _operation(term) != active.get("operationType")), plain)
    draft.state("operationType", _operation(term), term.entries["operationType"].rule, term)


def _operation(term: Term) -> str:
    return term.entries["operationType"].value
