"""Scopes: what a negation, a withdrawal or an aside governs."""

from itertools import takewhile

from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import ARTICLES, BREAKS, DETERMINERS, Mood, Parse, Term, tags
from interpretation.text.dictionary import without_pronouns
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive

REACH = 14
SHORTEST_STORY = 10

CONTENT = tags(
    "propertyType entityType operationType serviceType investmentType desiredAmenities criterion pet pet_friendly "
    "unsupported located count area amount number position unknown quality cheaper larger neighbours"
)
_REFUSALS, _WITHDRAWALS = tags("not without"), tags("drop indifferent")
CUES = _REFUSALS | _WITHDRAWALS | tags("any instead_of aside neighbours change")
REQUESTS = tags("want seek")
_KINDS = tags("propertyType operationType desiredAmenities criterion count located unsupported")
_COMMANDS = tags("raise lower change drop see seek")
_TURNED = {"over": "at_most", "under": "at_least"}


def mark_scopes(parse: Parse) -> None:
    for cue in parse.having(CUES):
        if cue.mood is not Mood.WANTED and "neighbours" not in cue.tags:
            continue
        if cue.has(tags("aside neighbours")):
            _set_aside(cue)
        elif "change" in cue.tags and not cue.has(_WITHDRAWALS):
            old = cue.ahead(tags("definite of light"), 2)  # "cambia la alberca por terraza"
            _govern(cue, [old] if old.after.word == "por" and old.has(_KINDS) else [], Mood.DROPPED)
        elif "criterion" in cue.tags:  # "sin límite" and "donde sea" name what they withdraw
            _govern(cue, [cue], Mood.DROPPED)
        elif "any" in cue.tags:
            label = cue.ahead(tags("of"), 1)
            label = label if "criterion" in label.tags else cue.back(tags("pause light"), 2)
            _govern(cue, [label] if "criterion" in label.tags and "number" not in label.tags else [], Mood.DROPPED)
        elif second := _second_negation(cue):
            second.tags = tags("with")
        elif cue.has(CUES) and not _is_a_step_down(cue):
            _deny(parse, cue)


def _is_a_step_down(cue: Term) -> bool:
    """Whether "menos" lowers the figure before it ("2 mil menos"), and is no exception ("menos en el centro")."""
    if "fewer" not in cue.tags:
        return False
    figure = cue.back(tags("of"), 1)
    return "count" in figure.tags or (figure.has(tags("amount number area")) and not figure.bound)


def mark_the_weather(parse: Parse) -> None:
    """Makes an opening "clima en Querétaro" or "el clima para mañana" another topic, and no air conditioning."""
    for term in parse.having(tags("weather")):
        when_or_where = term.ahead(tags("in of for"), 1)
        is_placed = when_or_where is not term.after and when_or_where.has(tags("located light storey"))
        if is_placed and "edge" in term.back(tags("definite"), 1).tags:
            parse.retag(term, tags("otherTopic"))


def set_the_story_aside(parse: Parse) -> None:
    """Sets aside what only seems a criterion in the story before a request: "los muebles", "en la boda"."""
    if parse.length < SHORTEST_STORY or not (requests := parse.wanted(REQUESTS)):
        return
    request = requests[0]
    story = list(takewhile(lambda term: term is not request, parse.terms))
    if any("pay" in term.tags for term in story):  # "pago 8 mil de renta y quiero comprar"
        asked = frozenset().union(*[term.tags for term in parse.terms[len(story) :]]) & tags("amount operationType")
        _govern(request, [term for term in story if term.has(asked)], Mood.ASIDE)
    if any(term.has(tags("propertyType operationType")) and not term.before.has(DETERMINERS) for term in story):
        return
    for term in story:
        is_a_mention = "desiredAmenities" in term.tags and term.before.has(tags("definite possessive"))
        is_fronted = term.after.has(tags("light pause want seek"))  # "la alberca la quiero techada"
        if (is_a_mention and not is_fronted) or ("located" in term.tags and term.rank < KNOWN):
            _govern(request, [term], Mood.ASIDE)


def _govern(cue: Term, terms: list[Term], mood: Mood) -> None:
    for term in terms:
        if term.mood is Mood.WANTED:
            term.mood, term.governor = mood, cue


def _set_aside(cue: Term) -> None:
    if "propertyType" in cue.tags and not _is_a_verb(cue):
        return
    scope = [cue] if "neighbours" not in cue.tags else []
    for term in cue.following(REACH):
        if term is cue.after and "with" in term.tags and "neighbours" in cue.tags:  # "vecinos con perros"
            continue
        if term.has(REQUESTS | tags("move offer correction thing intent with change raise lower")) or (
            "and" in term.tags and len(scope) > 1
        ):
            break
        if "located" in term.tags and term.back(tags("definite"), 1).word == "a":  # "me voy a estudiar a Xalapa"
            break
        scope.append(term)
        if "located" in term.tags and not term.after.has(tags("in of")):
            break
    _govern(cue, scope, Mood.ASIDE)


def _is_a_verb(term: Term) -> bool:
    """Whether "estudio" is the verb, as in "estudio en la UNAM y busco depa" and not in "estudio en renta"."""
    is_sought_later = any(each.has(REQUESTS) for each in (term.after.after.after, *term.after.after.after.following(4)))
    return term.after.has(tags("in unknown")) and is_sought_later and not term.before.has(ARTICLES | tags("with seek"))


def _second_negation(cue: Term) -> Term | None:
    """The negation that cancels a first one and so makes a wish: "no quiero un depa sin elevador"."""
    thing = cue.ahead(ARTICLES | REQUESTS | tags("see"), 3)
    second = thing.after if "propertyType" in thing.tags or thing.word == "nada" else thing
    has_an_object = thing is not cue.after and (second is not thing or thing.before.has(ARTICLES))
    is_a_lack = second.word == "sin" or (second.word == "que no" and "with" in second.after.tags)
    return second if has_an_object and is_a_lack and "indifferent" not in cue.tags else None


def _deny(parse: Parse, cue: Term) -> None:
    mood = Mood.REFUSED if cue.has(_REFUSALS) and not cue.has(_WITHDRAWALS) else Mood.DROPPED
    is_an_own_property = "possessive" in cue.after.tags and "propertyType" in cue.after.after.tags
    if "drop" in cue.tags and ("indefinite" in cue.after.tags or is_an_own_property):  # "sacar un crédito"
        return
    passed, targets = _scope_ahead(parse, cue)
    if not cue.has(_REFUSALS) and any(term.has(tags("account ad conversation book")) for term in passed):
        return
    names_a_criterion = "criterion" in cue.before.tags and "count" not in cue.before.tags
    ends_before_a_place = "desiredAmenities" in cue.before.tags and "in" in cue.after.tags
    if "indifferent" in cue.tags and (names_a_criterion or ends_before_a_place):
        passed, targets = [], []
    if not targets and not any(term.has(tags("thing intent verb offer")) for term in passed):
        targets = _scope_behind(cue)
    if targets and targets[0].has(tags("amount count area number")) and targets[0].bound in _TURNED:
        targets[0].bound = _TURNED[targets[0].bound]
    elif targets and "amount" in targets[0].tags and mood is Mood.REFUSED and passed:
        return  # "no tengo mucho 8 mil"
    elif targets or cue.has(_REFUSALS):
        _govern(cue, passed + targets, mood)


def _scope_ahead(parse: Parse, cue: Term) -> tuple[list[Term], list[Term]]:
    """The words that the cue passes over, and the first thing that it finds, with those coordinated to it."""
    passed: list[Term] = []
    closers = tags("correction any") | (REQUESTS if "indifferent" in cue.tags else tags(""))
    for term in cue.following(REACH):
        if term.has(closers) or (term.has(tags("and or")) and passed) or _is_a_command(parse, term):
            break
        if len(passed) > 1 and "light" in passed[-1].tags and term.has(tags("errand see")):
            break  # "no me gustaron busca en Tlalpan"
        if not term.has(CONTENT) or _is_transparent(term, cue, passed):
            passed += [] if "propertyType" in term.tags else [term]
        else:
            return passed, _with_coordinated(term, cue)
    return passed, []


def _is_a_command(parse: Parse, verb: Term) -> bool:
    """Whether a verb has its pronoun attached, as no negated command does: "no sale nada súbele"."""
    stem, pronouns = without_pronouns(fold(parse.typed(verb)))
    return verb.has(_COMMANDS) and bool(pronouns) and not is_infinitive(stem)


def _is_transparent(term: Term, cue: Term, passed: list[Term]) -> bool:
    """Whether a denial passes over a word: the "casa" of "no quiero casa con alberca"."""
    if "propertyType" in term.tags:
        return term.after.has(tags("with in that")) and any(each.has(REQUESTS) for each in passed)
    if "unknown" in term.tags:  # a verb, most likely: "ya no pide casa club"
        return not passed and "without" not in cue.tags and term.ahead(ARTICLES, 1).has(_KINDS)
    if "price" in term.tags:
        return term.ahead(tags("of light")).bound in _TURNED
    return "light" in term.tags or ("sort" in term.tags and term.after.has(CONTENT))


def _with_coordinated(first: Term, cue: Term) -> list[Term]:
    """A denied term and those listed with it. A comma lists in "quita alberca, gym", not in "ya no depa, casa"."""
    targets = [first]
    lists = "drop" in cue.tags and ("not" not in cue.tags or not first.has(tags("propertyType operationType located")))
    links = tags("and or pause") if lists else tags("and or") if cue.has(_WITHDRAWALS) else tags("or")
    while len(targets) < REACH and targets[-1].after.has(links):
        sibling = targets[-1].after.ahead(ARTICLES | tags("in of"), 2)
        is_a_new_figure = sibling.has(tags("count area")) and "criterion" not in sibling.tags
        if (
            not sibling.has(_KINDS)
            or is_a_new_figure
            or ("pause" in targets[-1].after.tags and not sibling.tags & first.tags)
        ):
            break
        targets.append(sibling)
    return targets


def _scope_behind(cue: Term) -> list[Term]:
    """The terms that a denial governs from after them: "alberca no", "la zona me da igual", "el gym, quítalo"."""
    if "not" in cue.tags and cue.after.word == "?":  # "algo más barato, ¿no?"
        return []
    over = tags("light with that want seek at_most at_least colon") | (
        tags("pause") if cue.has(_WITHDRAWALS) else tags("")
    )
    term = cue.back(over)
    if not term.has(CONTENT) or (
        not cue.ahead(over | tags("definite")).has(BREAKS | tags("and any")) and "not" in cue.tags
    ):
        return []
    targets = [term]
    while len(targets) < REACH and (link := targets[-1].back(ARTICLES, 1)).has(tags("and or")):
        if not link.before.has(_KINDS) or not cue.has(_WITHDRAWALS) or "with" in link.before.before.tags:
            break
        targets.append(link.before)
    return targets
