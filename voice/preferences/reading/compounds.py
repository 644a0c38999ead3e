"""Things named in two parts: a head and a trait ("el váter, de los colgados") or a verb ("tirar esa pared")."""

from interpretation.lexicon.entries import Entry
from interpretation.text.dictionary import without_pronouns
from interpretation.text.inflection import is_infinitive
from interpretation.text.phrases import PhraseIndex
from plano.budget.vocabulary import Categoria, TipoReforma
from voice.preferences.reading.elisions import open_wall, restore_head
from voice.preferences.reading.terms import Passage, Term, term_at
from voice.preferences.reading.vocabulary import DETERMINERS

REACH = 14
_HEADS = frozenset({"pieza", "superficie", "estancia", "elemento", "trabajo"})
_THINGS = _HEADS | {"objeto"}
_BEFORE_OBJECT = DETERMINERS | {"cifra", "cuantos", "relleno", "giro", "tambien", "todo", "de", "del"}
_BEFORE_ATTRIBUTE = frozenset({"coma", "relleno", "que", "de", "del", "estancia"})
_PREPOSITIONS = frozenset({"de", "del", "en", "a", "al", "lugar", "con", "por"})


def join_compounds(passage: Passage, tipo: TipoReforma) -> None:
    """Rewrites the passage's terms: the head becomes the thing meant, and its other part steps aside."""
    traits, actions = passage.vocabulary.traits, passage.vocabulary.actions
    for at, term in enumerate(passage.terms):
        if term.role == "cifra" and _is_a_bare_unit(passage, at + 1):
            passage.terms[at + 1].role = "relleno"
        if term.role not in _HEADS:
            continue
        if _is_no_thing(passage, at):
            term.role, term.value, term.sense = "palabra", term.word, None
            continue
        head = term.value
        if head in actions and _verb_before(passage, at, actions[head]):
            continue
        if term.role == "elemento":
            restore_head(passage, at)
        if head in traits and not _shared_trait(passage, at, traits[head]):
            _trait_after(passage, at, traits[head])
        if term.role == "pieza" and term.word in passage.vocabulary.classes[f"mueble.{tipo}"]:
            term.role, term.value = "superficie", Categoria.MOBILIARIO.value  # A kitchen's "armarios" are its units.
        elif term.role == "pieza" and _are_the_appliances(passage, at, tipo):
            term.role, term.value = "elemento", "electrodomesticos"
        elif term.value in ("pared", "tabique", "muro_carga") and term.role != "estructural" and term.value in actions:
            open_wall(passage, at)
        elif term.role == "estancia" and tipo is not TipoReforma.INTEGRAL and _is_the_room_in_hand(passage, at):
            term.value = tipo.value


def _are_the_appliances(passage: Passage, at: int, tipo: TipoReforma) -> bool:
    """A kitchen's "aparatos", unless they are said to be of something else."""
    named = passage.terms[at].word in passage.vocabulary.classes[f"aparatos.{tipo}"]
    return named and term_at(passage.terms, at + 1).role not in ("de", "del")


def _is_a_bare_unit(passage: Passage, at: int) -> bool:
    """ "Radiadores, ocho unidades" says no more than "radiadores, ocho"."""
    unit = term_at(passage.terms, at)
    alone = unit.role == "palabra" and term_at(passage.terms, at + 1).role != "de"
    return alone and passage.says("unidades", unit.first, unit.stop) is not None


def _is_the_room_in_hand(passage: Passage, at: int) -> bool:
    """In a job of one room, "pintar el cuarto" paints that room, though it is no bedroom."""
    terms = passage.terms
    vague = terms[at].phrase in passage.vocabulary.classes["generica"] and not terms[at].word.endswith("s")
    return vague and any(term.verbal for term in terms[max(at - 4, 0) : at])


def _is_no_thing(passage: Passage, at: int) -> bool:
    """ "Lo dejamos en el aire" names no machine, and "la mampara, corredera" no door."""
    terms, vocabulary = passage.terms, passage.vocabulary
    term = terms[at]
    if term.value == "aire":
        return passage.says("en_suspenso", term.first - 3, term.first) == term.stop
    if term.value not in vocabulary.parts or term.phrase not in vocabulary.classes["adjetivo"]:
        return False
    for back in range(at - 1, max(at - 7, 0), -1):
        before = terms[back]
        if before.value in vocabulary.parts[term.value]:
            return terms[back - 1].role == "definido"
        if before.role not in _BEFORE_ATTRIBUTE and before.value != "ser":
            break
    return False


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
            if _goes_nowhere(passage, terms[at], match.meanings[0]):
                return False
            _as_verb(terms, back, match.stop)
            _become(terms[at], match.meanings[0], match.first, match.stop)
            return True
    return False


def _goes_nowhere(passage: Passage, head: Term, action: Entry) -> bool:
    """ "Llevar la cocina al salón" moves it, and "lo que lleva la cocina" does not."""
    needs_a_place = head.role == "estancia" and action.phrase in passage.vocabulary.classes["con_destino"]
    return needs_a_place and not passage.says("destino", head.stop, head.stop + 5)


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


def _shared_trait(passage: Passage, at: int, traits: PhraseIndex[Entry]) -> bool:
    """A plural adjective after two singulars is said of both: "inodoro y bidé suspendidos"."""
    terms = passage.terms
    if term_at(terms, at + 1).role != "y":
        return False
    second = at + 2 + (term_at(terms, at + 2).role in DETERMINERS)
    thing, adjective = term_at(terms, second), term_at(terms, second + 1)
    if thing.role not in _THINGS or thing.word.endswith("s") or not adjective.word.endswith("s"):
        return False
    if match := traits.longest_among(passage.readings, adjective.first):
        _become(terms[at], match.meanings[0], terms[at].first, terms[at].stop)
    return match is not None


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
