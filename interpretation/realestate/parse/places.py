"""Places, known or not. A name starts where a preposition or the lexicon says so, and runs while its words allow."""

import re

from interpretation.realestate.parse.terms import DETERMINERS, Parse, Term, tags
from interpretation.text.dictionary import is_spanish

GUESSED, LIKELY, KNOWN, STATED = range(4)
"""A place's rank: a stray proper noun, a common word after "en", a known name, a name after its preposition."""
LONGEST_NAME = 12

_LOWER_CASE_ARTICLE = re.compile(r"(?:el|la|los|las) (?=[A-ZÁÉÍÓÚ])")
_LOCATED, _UNSUPPORTED, _ARTICLE = tags("located"), tags("unsupported"), tags("definite")
_NAME_OPENERS = tags("place_head place_label")
_NAME_PARTS = _NAME_OPENERS | tags("place bearing")
_MAY_OPEN = _NAME_PARTS | tags("unknown nearby")
_PREPOSITIONS = tags("in around")
_BEFORE_A_NAME = _PREPOSITIONS | _ARTICLE
TRIGGERS = _MAY_OPEN | _PREPOSITIONS
_JOINERS = tags("of definite")
_CRITERIA = tags(
    "propertyType desiredAmenities criterion unsupported pets serviceType number ordinal budgetPeriodicity"
)
_NEVER_IN_A_NAME = tags("connector modifier voice pause stop operationType nearby budgetCurrency ignored")
_CLOSERS = tags("pause stop with and or")
_LANDMARKS = _NAME_PARTS | tags("unknown unsupported quality propertyType aside otherTopic")
_HEADING_FOR = tags("move change go correction")


def mark_places(parse: Parse) -> None:
    for term in parse.terms:
        if term.is_joined or (_MAY_OPEN.isdisjoint(term.tags) and _BEFORE_A_NAME.isdisjoint(term.before.tags)):
            continue
        if "nearby" in term.tags:
            _mark_landmark(parse, term)
        elif term.has(_MAY_OPEN) or (not term.has(_NEVER_IN_A_NAME) and term.back(_ARTICLE, 1).has(_PREPOSITIONS)):
            last = _end_of_name(parse, term)
            if last and (rank := _rank(parse, term, last)) is not None:
                _mark_place(parse, term, last, rank)


def _mark_place(parse: Parse, term: Term, last: Term, rank: int) -> None:
    if _owns_its_article(parse, term):
        parse.join(term, term.before)
    elif "neighbourhood" in term.tags and (article := _LOWER_CASE_ARTICLE.match(parse.text, term.start, term.end)):
        term.start = article.end()
    is_replaced = "instead_of" in term.back(_BEFORE_A_NAME, 2).tags  # "en vez de León, Silao"
    for _ in range(0 if is_replaced else 3):  # "Coatepec, Veracruz"
        outer = last.after.after
        if last.after.word != "," or not _is_outer_place(parse, outer):
            break
        last = _end_of_name(parse, outer) or outer
    parse.join(term, last, _LOCATED)
    term.value, term.rank, term.quantity = parse.typed(term), rank, None


def _owns_its_article(parse: Parse, term: Term) -> bool:
    """Whether the article before a name is part of it.

    Capitals tell ("en El Cielo"). Where they cannot, "la" stands for "la colonia" and any other is the name's.
    """
    article = term.before
    if article.word not in ("el", "la", "los", "las") or "bearing" in term.tags:
        return False
    if _is_capitalised(parse, term):
        return _is_capitalised(parse, article) and "neighbourhood" not in term.tags
    return article.word != "la" and "unknown" in term.tags


def _is_outer_place(parse: Parse, term: Term) -> bool:
    if "place" in term.tags:
        return "neighbourhood" not in term.tags or "or" not in term.after.tags
    return "unknown" in term.tags and _is_capitalised(parse, term) and not is_spanish(term.word)


def _mark_landmark(parse: Parse, cue: Term) -> None:
    """Joins "cerca del metro Tacubaya" into one unsupported wish, unless the landmark is a known place."""
    term = cue.ahead(DETERMINERS, 1)
    if "place" in term.tags or not term.has(_LANDMARKS):
        return
    for _ in range(LONGEST_NAME):
        following = term.ahead(_JOINERS, 2)
        if not (following.has(_NAME_PARTS) or _is_proper(parse, following)):
            break
        term = following
    parse.join(cue, term, _UNSUPPORTED)


def _rank(parse: Parse, first: Term, last: Term) -> int | None:
    cue = first.back(_ARTICLE, 1)
    if "in" in cue.tags and "place" in first.tags:
        return STATED
    towards = first.before if "to" in first.before.tags else cue
    heads_for = "to" in towards.tags and ("bearing" in first.tags or towards.before.has(_HEADING_FOR))
    is_labelled = "colon" in cue.tags and cue.before.has(tags("zone place_label"))
    is_cued = cue.has(_PREPOSITIONS) or heads_for or is_labelled
    if "code" in first.back(tags("colon")).tags or ("of" in cue.tags and cue.before.has(tags("pets business"))):
        return None
    if "place" in first.tags:
        return STATED if is_cued else LIKELY if "nearby" in cue.tags else KNOWN
    if first.has(_NAME_OPENERS) and last is not first:
        return STATED if is_cued else KNOWN if _is_proper(parse, last) or "place" in last.tags else GUESSED
    if "bearing" in first.tags:
        return STATED if is_cued else KNOWN if " " in first.word or last is not first else None
    if _is_proper(parse, first) or _is_proper(parse, last) or "place" in last.tags or _is_titled_after_en(parse, first):
        is_an_interjection = (
            "stop" in first.before.tags and "pause" in last.after.tags and not _is_capitalised(parse, first)
        )
        if is_cued or is_an_interjection:
            return STATED if is_cued else None
        return LIKELY if "to" in cue.tags and _is_capitalised(parse, first) and not is_spanish(first.word) else GUESSED
    return LIKELY if "in" in cue.tags or (is_cued and cue is not first.before) else None


def _end_of_name(parse: Parse, first: Term) -> Term | None:
    """The last term of the name that `first` opens, if it opens one."""
    if first.has(_NEVER_IN_A_NAME) and not first.has(tags("place place_label place_head")):
        return None
    if (
        first.has(_NAME_OPENERS)
        and first.after.has(tags("place_head place_label definite"))
        and _is_capitalised(parse, first.after)
    ):
        return _extend(parse, first.after)
    last = _extend(parse, first)
    if first.has(tags("place bearing unknown")):
        return last
    if last is first:
        return first if _is_proper(parse, first) or _is_titled_after_en(parse, first) else None
    if first.has(_NAME_OPENERS):
        return last
    return last if _opens_a_name(parse, first, last) else None


def _is_titled_after_en(parse: Parse, term: Term) -> bool:
    """Whether capitals alone make a word a name ("en La Antigua"), as they do unless every word has one."""
    is_one_of_many = _is_capitalised(parse, term.after) and "place" not in term.after.tags
    is_introduced = _is_capitalised(parse, term.before) and "definite" in term.before.tags
    return (
        is_introduced
        and _is_capitalised(parse, term)
        and not is_one_of_many
        and parse.typed(term.before.before) == "en"
    )


def _opens_a_name(parse: Parse, first: Term, last: Term) -> bool:
    """Whether a word with a meaning of its own opens one here: "en Jardín Azpeitia", "en la 5 de Febrero"."""
    if "number" in first.tags:
        return "month" in last.tags or (first.word.isalpha() and _is_capitalised(parse, first))
    is_titled = _is_capitalised(parse, first.back(_ARTICLE, 1))
    return _is_capitalised(parse, first) and not is_titled and "place" not in first.after.tags


def _extend(parse: Parse, first: Term) -> Term:
    last = first
    for _ in range(LONGEST_NAME):
        if last.after.has(_CLOSERS):
            break
        term = last.after if last.after.has(_NAME_PARTS) else last.ahead(_JOINERS, 2)
        if not _continues(parse, last, term):
            break
        last = term
    return last


def _continues(parse: Parse, last: Term, term: Term) -> bool:
    is_joined = term is not last.after
    if term.has(tags("place bearing suffix")):
        return True
    if "month" in term.tags:
        return is_joined and "number" in last.tags
    if term.has(_NEVER_IN_A_NAME) and "place_head" not in term.tags:
        return False
    is_open = last.has(_NAME_OPENERS) and ("place" not in last.tags or "misleading" in last.tags)
    if "unknown" in term.tags:
        if _is_capitalised(parse, last) and not is_open and parse.text[term.start].islower():
            return False
        return (
            is_open
            or _is_proper(parse, term)
            or ("unknown" in last.tags and not _is_capitalised(parse, last) and is_joined)
        )
    if "place_label" in term.tags and term.after.has(tags("with quality desiredAmenities")):
        return False
    if term.has(_NAME_OPENERS):
        return is_open or is_joined or _is_capitalised(parse, term) or not term.has(_CRITERIA)
    if "number" in term.tags:
        is_spelled_out = term.word.isalpha() and _is_capitalised(parse, term) and not term.after.has(_CRITERIA)
        return is_open and ("month" in term.after.after.tags or is_spelled_out)
    if term.has(_CRITERIA):
        is_open = is_open or ("unknown" in last.tags and _is_capitalised(parse, last) and "zone" in term.tags)
        return _is_capitalised(parse, term) and (is_open or is_joined) and not term.after.has(tags("colon number"))
    is_named = _is_capitalised(parse, term) and (is_open or ("place" not in last.tags and "light" not in term.tags))
    return is_named or (is_open and (is_joined or "saint" in last.tags))


def _is_proper(parse: Parse, term: Term) -> bool:
    """Whether a word is a proper noun: capitalised inside a sentence, or not Spanish at all."""
    if "unknown" in term.tags:
        is_foreign = len(term.word) > 2 and term.word.isalpha() and not is_spanish(term.word)
        return is_foreign or (_is_capitalised(parse, term) and "stop" not in term.before.tags)
    if not term.is_respelled or "stop" in term.before.tags:
        return False
    return _is_capitalised(parse, term) or ("in" in term.before.tags and "verb" in term.tags)


def _is_capitalised(parse: Parse, term: Term) -> bool:
    return parse.text[term.start : min(term.end, term.start + 2)].istitle()
