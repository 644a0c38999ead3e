"""Things named in two parts: a head and a trait ("el váter, de los colgados") or a verb ("tirar esa pared")."""

from interpretation.lexicon.entries import Entry
from interpretation.text.dictionary import without_pronouns
from interpretation.text.inflection import is_infinitive
from interpretation.text.phrases import PhraseIndex
from plano.budget.vocabulary import Categoria, TipoReforma
from voice.preferences.reading.terms import Passage, Term
from voice.preferences.reading.vocabulary import DETERMINERS

REACH = 14
_HEADS = frozenset({"pieza", "superficie", "estancia", "elemento", "trabajo"})
_THINGS = _HEADS | {"objeto"}
_BEFORE_OBJECT = DETERMINERS | {"cifra", "cuantos", "relleno", "giro", "tambien", "todo", "de", "del"}
_PREPOSITIONS = frozenset({"de", "del", "en", "a", "al", "lugar", "con", "por"})


def join_compounds(passage: Passage, tipo: TipoReforma) -> None:
    """Rewrites the passage's terms: the head becomes the thing meant, and its other part steps aside."""
    traits, actions = passage.vocabulary.traits, passage.vocabulary.actions
    for at, term in enumerate(passage.terms):
        if term.role not in _HEADS:
            continue
        head = term.value
        if head in actions and _verb_before(passage, at, actions[head]):
            continue
        if head in traits:
            _trait_after(passage, at, traits[head])
        if term.role == "pieza" and term.word in passage.vocabulary.classes[f"mueble.{tipo}"]:
            term.role, term.value = "superficie", Categoria.MOBILIARIO.value  # A kitchen's "armarios" are its units.


def _become(head: Term, entry: Entry, first: int, stop: int) -> None:
    head.role, _, head.value = entry.value.partition(" > ")[2].partition(".")
    head.first, head.stop = min(head.first, first), max(head.stop, stop)
    head.rule = f"{head.sense.entry.rule} + {entry.rule}" if head.sense else entry.rule


def _silence(terms: list[Term], at: int, stop: int) -> None:
    while at < len(terms) and terms[at].first < stop:
        terms[at].role = "relleno"
        at += 1


def _as_verb(terms: list[Term], at: int, stop: int) -> None:
    _silence(terms, at, stop)
    terms[at].role, terms[at].value = "verbo", "poner"


def _verb_before(passage: Passage, at: int, actions: PhraseIndex[Entry]) -> bool:
    terms = passage.terms
    for back in range(at - 1, max(at - 7, -1), -1):
        match = actions.longest_among(passage.readings, terms[back].first)
        if not match or match.stop > terms[at].first or terms[back].role in ("ignorar", "indefinido"):
            continue
        between = [term.role for term in terms[back + 1 : at] if term.first >= match.stop]
        # With no article, a conjugated verb is likelier its homograph: "una cocina", "amplio salón".
        verb = without_pronouns(terms[back].word)[0]
        plain = match.stop > match.first + 1 or is_infinitive(verb) or verb.endswith(("ndo", "mos", "is"))
        if _BEFORE_OBJECT.issuperset(between) and (plain or not DETERMINERS.isdisjoint(between)):
            if between[:1] in (["de"], ["del"]) or _is_narrated(terms, back, match.meanings[0]):
                return False
            _as_verb(terms, back, match.stop)
            _become(terms[at], match.meanings[0], match.first, match.stop)
            return True
    return False


def _is_narrated(terms: list[Term], at: int, action: Entry) -> bool:
    """ "Me rompen las paredes" complains, where "que me rompan las paredes" asks."""
    indicative = ("a", "an") if action.phrase.split()[0].endswith("ar") else ("e", "en")
    return at > 0 and terms[at - 1].word in ("me", "nos") and terms[at].word.endswith(indicative)


def _following(terms: list[Term], at: int) -> list[int]:
    """The terms that may still speak of the head: up to a full stop, or to another thing in its own right."""
    places, governed = [], terms[at].verbal
    for ahead in range(at + 1, min(at + 1 + REACH, len(terms))):
        role = terms[ahead].role
        if role == "punto" or (role in _THINGS and not governed):
            break
        if role == "y" and ahead + 1 < len(terms) and terms[ahead + 1].role in DETERMINERS | {"en", "giro", "tambien"}:
            break
        places.append(ahead)
        governed = role in _PREPOSITIONS or (governed and role in _BEFORE_OBJECT)
    return places


def _trait_after(passage: Passage, at: int, traits: PhraseIndex[Entry]) -> None:
    terms = passage.terms
    # "En la ducha" only says where: what follows a pause is about something else.
    place = any(term.role in ("en", "lugar", "del", "al") for term in terms[max(at - 2, 0) : at])
    for ahead in _following(terms, at):
        if terms[ahead].role == "ignorar" and terms[ahead].word not in ("en", "al"):
            return
        if terms[ahead].role == "indefinido" and any(term.role == "sustituye" for term in terms[max(at - 2, 0) : at]):
            return  # "En vez de la vitro, una de inducción."
        if match := traits.longest_among(passage.readings, terms[ahead].first):
            if terms[ahead - 1].role in ("sin", "no", "ni") or (place and ahead > at + 4):
                return
            _silence(terms, ahead, match.stop)
            _become(terms[at], match.meanings[0], match.first, match.stop)
            _silence_link(terms, at, ahead)
            return


def _silence_link(terms: list[Term], at: int, ahead: int) -> None:
    """The words that only led to the trait ("de los que van") must not be read as a clause."""
    for term in terms[at + 1 : ahead]:
        if term.role in ("de", "que", "definido", "demostrativo", "coma", "previo", "como"):
            term.role = "relleno"


def sharpen(passage: Passage, head: Term, verb: Term | None, after: int) -> bool:
    """Joins a head to the verb or the trait that reaches it through a pronoun: "el baño... trasladarlo"."""
    vocabulary = passage.vocabulary
    if head.rule or head.role not in _HEADS:
        return False
    actions, traits = vocabulary.actions.get(head.value), vocabulary.traits.get(head.value)
    match = actions.longest_among(passage.readings, verb.first) if actions and verb else None
    for at in range(after, after + 3):
        if match or not traits or at >= len(passage.tokens) or passage.tokens[at].text in ("y", "no", "sin", ".", ","):
            break
        match = traits.longest_among(passage.readings, at)
    if match:
        near = match.stop - head.first <= REACH
        _become(head, match.meanings[0], *((match.first, match.stop) if near else (head.first, head.stop)))
    return match is not None
