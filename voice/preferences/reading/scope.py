"""Gives each noun the act that the sentence performs on it, in one pass from left to right."""

from voice.preferences.reading.attachment import attach
from voice.preferences.reading.compounds import sharpen
from voice.preferences.reading.descriptions import describe
from voice.preferences.reading.doubts import mark_doubt
from voice.preferences.reading.government import govern
from voice.preferences.reading.lists import carried
from voice.preferences.reading.negation import is_denied_from_above, mark_indispensable, set_negation
from voice.preferences.reading.reference import (
    JUDGED,
    THINGS,
    antecedent,
    noun_at,
    object_of,
    predicate_at,
    topic_of,
)
from voice.preferences.reading.remarks import refer_back
from voice.preferences.reading.terms import Passage, Term
from voice.preferences.reading.units import (
    CHANGE,
    COPULAS,
    CORRECT,
    DOUBT,
    HAVE,
    KEEP,
    MENTION,
    REFUSE,
    REMOVE,
    WANT,
    WISHES,
    Act,
    Noun,
    Predicate,
    Unit,
)

_NEVER = -99
_FIXTURES = frozenset({"elemento", "pieza", "objeto"})


def resolve_scopes(passage: Passage, units: list[Unit]) -> None:
    scope = _Scope(passage, units)
    for at, unit in enumerate(units):
        if unit.breaks:
            scope.denied_at = _NEVER
        if isinstance(unit, Noun):
            scope.noun(unit, at)
        else:
            scope.predicate(unit, at)


class _Scope:
    def __init__(self, passage: Passage, units: list[Unit]) -> None:
        self.passage = passage
        self.units = units
        self.head: Noun | None = None
        """The last head, while no predicate has come after it."""
        self.changed: Noun | None = None
        """What is being changed, until a "por" says for what."""
        self.last_act: Act | None = None
        """The last act on a thing, which a "también" repeats."""
        self.denied_at = _NEVER
        """The last negation of this clause."""
        self.insisted_in = _NEVER
        """The sentence of the last negation, if that was a wish."""
        self.wished_in = _NEVER
        """The last sentence with a verb of wishing."""
        self.turned_at = _NEVER
        """The last correction."""
        self.turn_taken = True
        """Whether that has already found what it puts instead."""

    def noun(self, noun: Noun, at: int) -> None:
        if noun.root.corrects or (not self.turn_taken and at - self.turned_at <= 4):
            noun.corrects = True
            self.turn_taken = self.turn_taken or (noun.role in JUDGED and noun.role != "superficie")
        if noun.role == "elemento":
            noun.wishful = noun.sentence == self.wished_in
        if (
            noun.prep == "a"
            and (noun.root.prep == "de" or noun.root.act is CHANGE)
            and {noun.role, noun.root.role} <= _FIXTURES
        ):
            old, noun.root = noun.root, noun
            self._exchange(old, noun)  # "De bañera a ducha."
        if noun.root is noun:
            self._head(noun, at)

    def _head(self, noun: Noun, at: int) -> None:
        if noun.prep == "por" and self.changed and self.head and self.head.role in THINGS and not noun.breaks:
            self.changed = self.head  # "Cambiar la campana por otra, y la ventana por una de PVC."
        if noun.prep == "por" and self.changed and (noun.role in JUDGED or noun.det == "indefinido"):
            self._exchange(self.changed, noun)
        elif noun.prep in ("sin", "sustituye", "salvo"):
            noun.act, noun.governed = self._act_of_preposition(noun, at), True
        elif noun.act is None and self.head and self.head.act:
            noun.act = carried(self.passage, self.units, at, self.head, noun)
        if noun.role == "proforma" or (noun.role == "cuenta" and noun.governed):
            self._another(noun, at)
        if "punto" in noun.breaks and noun is not self.changed:
            self.changed = None
        self.head = noun

    def _act_of_preposition(self, noun: Noun, at: int) -> Act:
        before = self.head.act if self.head else None
        if noun.prep == "sustituye":
            return REMOVE
        if noun.prep == "sin":
            if before and self.head and self.head.prep == "sin" and "ni" in noun.breaks:
                return before
            return WANT if at - self.denied_at <= 5 else REFUSE  # "No concibo la cocina sin isla."
        if verb := predicate_at(self.units, at - 1):
            before = verb.act
        rule = before if noun.breaks.isdisjoint(("y", "ni")) else None  # What "menos" makes an exception to.
        return KEEP if rule is CHANGE else WANT if rule in (KEEP, HAVE, REFUSE) else REFUSE

    def _exchange(self, old: Noun, new: Noun) -> None:
        new.act, new.governed, new.corrects = WANT, True, True
        new.doubted = new.doubted or old.doubted
        if old.role == "material" or (new.role in _FIXTURES and new.value != old.value):
            old.act = REMOVE

    def _another(self, proform: Noun, at: int) -> None:
        """ "Quitarlas y poner unas nuevas" asks for the same thing again."""
        instead = proform.fresh or (proform.prep == "por" and proform.det == "otro")
        if proform.act not in WISHES and not (instead and proform.act is None):
            return
        if not (proform.count or proform.fresh or proform.article.startswith(("un", "otr"))):
            return
        same = antecedent(self.units, at, proform.article, persistent=True)
        if same is None or same.role not in THINGS or same.role in ("material", "estructural"):
            return
        self._sharpen(same, None, proform.term.stop)
        if self.passage.says("corriente", proform.term.stop, proform.term.stop + 3):
            same.act = (
                REFUSE
                if same.role == "elemento" and same.value not in self.passage.vocabulary.classes["habitual"]
                else CHANGE
            )  # "Uno normal."
        elif same.act not in (WANT, KEEP) and same.prep != "salvo":
            same.count = proform.count if same.act is HAVE and proform.count else same.count
            same.act, same.governed, same.doubted = CHANGE, True, same.doubted or proform.doubted

    def _sharpen(self, noun: Noun, verb: Term | None, after: int) -> bool:
        if sharpened := sharpen(self.passage, noun.term, verb, after):
            noun.role, noun.value = noun.term.role, noun.term.value
        return sharpened

    def predicate(self, predicate: Predicate, at: int) -> None:
        units = self.units
        self._settle_act(predicate, at)
        predicate.topic = topic_of(units, at, predicate)
        predicate.object = object_of(units, at, predicate)
        act = predicate.act
        if act is CORRECT:
            self._correct(predicate, at)
        elif act is DOUBT:
            mark_doubt(units, at, predicate)
        elif not (predicate.pronoun and self._names_a_work(predicate, at)):
            if act is None:
                describe(self.passage, units, at, predicate)
            else:
                self._apply(predicate, act, at)
        if predicate.negated or ("rechazo" in (predicate.cue, predicate.outer) and not predicate.about):
            self.denied_at = at
        if predicate.negated:
            self.insisted_in = predicate.sentence if act is WANT else _NEVER
            mark_indispensable(units, at, predicate)
        if not (act is None and "en" in predicate.links and self.head and self.head.act is WANT):
            self.head = None  # Only a purpose ("para no pelearnos") leaves a list open.

    def _settle_act(self, predicate: Predicate, at: int) -> None:
        if predicate.outer == "querer":
            self.wished_in = predicate.sentence
        if "sin" in predicate.links and at - self.denied_at <= 5:
            set_negation(predicate, negated=False)  # "No me voy sin ponerla."
        elif "que" in predicate.links and is_denied_from_above(self.units, at, predicate):
            set_negation(predicate, negated=True)
        elif predicate.cue == "no" and predicate.term.role == "tampoco" and self.insisted_in == predicate.sentence:
            predicate.act = WANT  # "Que no falte la isla, y tampoco la vinoteca."
        elif predicate.cue == "eco":
            predicate.act = self.last_act if self.last_act in (KEEP, HAVE, REMOVE, CHANGE) else WANT

    def _names_a_work(self, predicate: Predicate, at: int) -> bool:
        """ "La pared, la queremos tirar" is a work that neither word names alone."""
        if not predicate.verb or predicate.past or predicate.cue in ("tener", "hecho") or predicate.cue in COPULAS:
            return False
        if predicate.object and predicate.object.term.verbal:
            return False
        noun = antecedent(self.units, at, predicate.pronoun)
        if noun is None or not self._sharpen(noun, predicate.verb, predicate.verb.stop):
            return False
        noun.root, noun.old = noun, False
        noun.act, noun.governed = REFUSE if predicate.negated else WANT, True
        return True

    def _correct(self, predicate: Predicate, at: int) -> None:
        self.turned_at, self.turn_taken = at, False
        before, after = predicate.topic, noun_at(self.units, at + 1)
        verb = predicate_at(self.units, at - 1)
        if verb and verb.act is WANT and not predicate.links and predicate.object:
            govern(self.passage.vocabulary, verb, WANT, predicate.object)  # "Ponme mejor el toallero."
        if before is None or predicate.cue == "preferencia":
            return
        trailing = predicate.cue == "mejor" or predicate.term.stop > predicate.term.first + 1
        if trailing and not predicate.links and self.units[at + 1].breaks:
            before.corrects = self.turn_taken = True  # "Negros mejor", "vinílico, quería decir".
        slip = predicate.cue == "correccion" and after is not None and after.links <= {"coma", "relleno"}
        if slip and after and before.role == after.role == "elemento" and before.value != after.value:
            before.act = REFUSE

    def _apply(self, predicate: Predicate, act: Act, at: int) -> None:
        target, backward = attach(self.units, at, predicate)
        if act is HAVE and any(noun and noun.role == "ajeno" for noun in (predicate.topic, target)):
            act = MENTION
        if target:
            govern(self.passage.vocabulary, predicate, act, target)
            self._remember(target, act)
        if not backward:
            return
        result = predicate.cue == "dejar" and target is not None and target.act is WANT and not target.prep
        turned = "pero" in predicate.breaks or at - self.turned_at <= 2
        if noun := refer_back(self.units, at, predicate, WANT if result else act, turned):
            self._remember(noun, act)
            if target and target.role == "superficie" and target.prep == "en":
                noun.place = target
            if act is REFUSE and noun.role in ("superficie", "material"):
                self.turned_at, self.turn_taken = at, False

    def _remember(self, noun: Noun, act: Act) -> None:
        if noun.role in THINGS:
            self.last_act = act
        if act in (CHANGE, REMOVE) and noun.act in (CHANGE, REMOVE):
            self.changed = noun
