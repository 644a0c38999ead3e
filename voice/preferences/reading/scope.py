"""Gives each noun the act that the sentence performs on it, in one pass from left to right."""

from voice.preferences.reading.attachment import attach, continues
from voice.preferences.reading.compounds import sharpen
from voice.preferences.reading.descriptions import describe
from voice.preferences.reading.doubts import mark_doubt
from voice.preferences.reading.lists import carried
from voice.preferences.reading.predicates import act_for, is_subjunctive
from voice.preferences.reading.reference import (
    ATTRIBUTES,
    JUDGED,
    THINGS,
    antecedent,
    listed_with,
    noun_at,
    object_of,
    predicate_at,
    topic_of,
)
from voice.preferences.reading.remarks import Remark
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import BREAKS, WISHES, Act, Noun, Predicate, Unit

_NEVER = -99


def resolve_scopes(passage: Passage, units: list[Unit]) -> None:
    scope = _Scope(passage, units)
    for at, unit in enumerate(units):
        if not BREAKS.isdisjoint(unit.links):
            scope.denied_at = _NEVER
        if "pero" in unit.links:
            scope.drop_former(at)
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
        self.denied_at = _NEVER
        """The last negation of this clause."""
        self.turned_at = _NEVER
        """The last correction."""
        self.last_act: Act | None = None
        """The last act on a thing, which a "también" repeats."""
        self.wished_in = _NEVER
        """The last sentence with a verb of wishing."""
        self.turn_taken = False
        """Whether that has already found what it puts instead."""

    def drop_former(self, at: int) -> None:
        after = self.units[at]
        qualifies = after.act is Act.DOUBT or (isinstance(after, Noun) and after.role in ATTRIBUTES and not after.det)
        for unit in self.units[max(at - 10, 0) : at]:
            if isinstance(unit, Noun) and unit.former and not qualifies:
                unit.act = Act.REFUSE

    def noun(self, noun: Noun, at: int) -> None:
        noun.corrects = noun.root.corrects or (at - self.turned_at <= 4 and not self.turn_taken)
        self.turn_taken = self.turn_taken or (noun.role in JUDGED and noun.role != "superficie")
        noun.wishful = noun.sentence == self.wished_in
        if (
            noun.prep == "a"
            and noun.host
            and noun.root.prep == "de"
            and {noun.role, noun.root.role} <= {"elemento", "pieza"}
        ):
            old, noun.root = noun.root, noun
            self._exchange(old, noun)  # "De bañera a ducha."
        if noun.root is not noun:
            return
        if noun.prep == "por" and self.changed and (noun.role in JUDGED or noun.det == "indefinido"):
            self._exchange(self.changed, noun)
        elif noun.prep in ("sin", "sustituye", "salvo"):
            noun.act, noun.governed = self._act_of_preposition(noun, at), True
        elif noun.act is None and self.head:
            noun.act = carried(self.passage.vocabulary, self.units, at, self.head, noun)
        if noun.role == "proforma" or (noun.role == "cuenta" and noun.governed):
            self._another(noun, at)
        if "punto" in noun.links and noun is not self.changed:
            self.changed = None
        self.head = noun

    def _act_of_preposition(self, noun: Noun, at: int) -> Act:
        if noun.prep == "sin" and "ni" in noun.links and self.head and self.head.prep == "sin" and self.head.act:
            return self.head.act
        if noun.prep == "sin":
            return Act.WANT if at - self.denied_at <= 5 else Act.REFUSE  # "No concibo la cocina sin isla."
        if noun.prep == "sustituye":
            return Act.REMOVE
        rule = self.head.act if self.head and noun.links.isdisjoint(("y", "ni")) else None
        return Act.KEEP if rule is Act.CHANGE else Act.WANT if rule in (Act.KEEP, Act.HAVE, Act.REFUSE) else Act.REFUSE

    def _exchange(self, old: Noun, new: Noun) -> None:
        new.act, new.governed, new.corrects = Act.WANT, True, True
        new.doubted = new.doubted or old.doubted
        self.changed = None
        if old.role == "material" or (new.role in ("elemento", "pieza", "objeto") and new.value != old.value):
            old.act = Act.REMOVE

    def _another(self, proform: Noun, at: int) -> None:
        """ "Quitarlas y poner unas nuevas" asks for the same thing again."""
        if proform.act not in WISHES and not (proform.fresh and proform.act is None):
            return
        same = antecedent(self.units, at, proform.article, persistent=True)
        if same is None or same.role not in THINGS or same.role == "material":
            return
        if sharpen(self.passage, same.term, None, proform.term.stop):
            same.role = same.term.role
        if same.act is not Act.WANT:
            same.count = proform.count if same.act is Act.HAVE and proform.count else same.count
            same.act, same.governed = Act.CHANGE, True
            same.doubted = same.doubted or proform.doubted

    def predicate(self, predicate: Predicate, at: int) -> None:
        if "sin" in predicate.links and at - self.denied_at <= 5:
            predicate.negated, predicate.act = False, act_for(predicate.cue, negated=False)  # "No me voy sin ponerla."
        if predicate.outer == "querer":
            self.wished_in = predicate.sentence
        if self._is_denied_from_above(predicate, at):
            predicate.negated, predicate.act = True, act_for(predicate.cue, negated=True)
        if predicate.cue == "tambien":
            predicate.act = self.last_act if self.last_act in (Act.KEEP, Act.HAVE, Act.REMOVE, Act.CHANGE) else Act.WANT
        act = predicate.act
        if act is Act.CORRECT:
            self._correct(predicate, at)
        elif act is Act.DOUBT:
            mark_doubt(self.units, at, predicate)
        elif not self._names_a_work(predicate, at):
            if act is None:
                describe(self.passage, self.units, at, predicate)
            else:
                self._apply(predicate, act, at)
        if predicate.cue == "rechazo" and predicate.term.word == "no":
            self.denied_at = at
        if predicate.negated:
            self.denied_at = at
            self._cannot_do_without(predicate, at)
        purpose = act is None and "en" in predicate.links and self.head and self.head.act is Act.WANT
        self.head = self.head if purpose else None

    def _is_denied_from_above(self, predicate: Predicate, at: int) -> bool:
        """ "No veo preciso que pongáis..."."""
        if predicate.links != {"que"} or predicate.cue not in ("poner", "hacer", "cambiar") or not predicate.verb:
            return False
        above = predicate_at(self.units, at - 1)
        if (word := noun_at(self.units, at - 1)) and word.role == "palabra" and not word.det:
            above = predicate_at(self.units, at - 2)
        return above is not None and above.negated and not above.about and is_subjunctive(predicate.verb)

    def _cannot_do_without(self, predicate: Predicate, at: int) -> None:
        """ "Sin aire no se puede estar" asks for it."""
        target = object_of(self.units, at)
        if predicate.cue == "no" or predicate.act is Act.KEEP or (target and target.role in THINGS and not target.prep):
            return
        for back in range(at, max(at - 3, 0), -1):
            if not BREAKS.isdisjoint(self.units[back].links):
                return
            if (noun := noun_at(self.units, back - 1)) and "sin" in noun.links:
                noun.act = Act.WANT

    def _names_a_work(self, predicate: Predicate, at: int) -> bool:
        """ "La pared, la queremos tirar" is a work that neither word names alone."""
        if not (predicate.pronoun and predicate.verb) or predicate.cue in ("tener", "hecho", "ser") or predicate.past:
            return False
        noun = antecedent(self.units, at, predicate.pronoun)
        if noun is None or not sharpen(self.passage, noun.term, predicate.verb, predicate.verb.stop):
            return False
        noun.role, noun.root, noun.old = noun.term.role, noun, False
        noun.act, noun.governed = Act.REFUSE if predicate.negated else Act.WANT, True
        return True

    def _correct(self, predicate: Predicate, at: int) -> None:
        self.turned_at, self.turn_taken = at, False
        before, after = topic_of(self.units, at), noun_at(self.units, at + 1)
        ends_clause = at + 1 == len(self.units) or not BREAKS.isdisjoint(self.units[at + 1].links)
        if (
            before
            and predicate.cue != "preferencia"
            and not predicate.links
            and ends_clause
            and (predicate.cue == "mejor" or predicate.term.stop > predicate.term.first + 1)
        ):
            before.corrects = self.turn_taken = True  # "Negros mejor."
        slip = predicate.cue == "correccion" and after is not None and after.links <= {"coma", "relleno"}
        if slip and before and after and before.role == after.role == "elemento" and before.value != after.value:
            before.act = Act.REFUSE

    def _apply(self, predicate: Predicate, act: Act, at: int) -> None:
        target, backward = attach(self.units, at, predicate)
        if act is Act.HAVE and any(noun and noun.role == "ajeno" for noun in (topic_of(self.units, at), target)):
            act = Act.MENTION
        if target:
            self._govern(predicate, act, target)
        if backward:
            result = predicate.cue == "dejar" and target is not None and target.act is Act.WANT and not target.prep
            self._refer_back(predicate, Act.WANT if result else act, at)
        if any(noun and noun.role in THINGS for noun in (target, predicate.about)):
            self.last_act = act
        if target and target.role == "superficie" and target.prep == "en" and predicate.about:
            predicate.about.place = target

    def _govern(self, predicate: Predicate, act: Act, noun: Noun) -> None:
        if (noun.prep in ("en", "lugar") and noun.definite) or (noun.prep == "por" and act in (Act.CHANGE, Act.REMOVE)):
            return
        if predicate.cue == "uso" and (
            noun.role not in ("elemento", "pieza", "objeto") or (noun.prep and noun.det == "indefinido")
        ):
            return
        if predicate.cue == "uso" and not predicate.negated:
            if predicate.outer == "querer" and (noun.term.rule or noun.det == "indefinido"):
                act = Act.WANT  # "Quiero subir las persianas desde el móvil."
            elif noun.det == "indefinido" and not predicate.finite:
                return  # "Para ducharse, un plato."
        elif (act is Act.KEEP and not predicate.negated and self._is_result(predicate, noun)) or (
            noun.prep == "a" and act is Act.CHANGE
        ):
            act = Act.WANT
        if "mas_que" in noun.links and predicate.negated:
            act = act_for(predicate.cue, negated=False) or act
        noun.act, noun.governed, noun.installed = (
            act,
            predicate.term.role != "si",
            predicate.cue == "poner",
        )
        main_clause = predicate.links.isdisjoint(("que", "causa", "en")) and not predicate.pronoun
        plain = (
            predicate.outer == "querer"
            or predicate.cue in ("querer", "cambiar", "faltar")
            or (predicate.cue == "hacer" and not predicate.finite)
            or noun.installed
        )
        noun.requested = act in WISHES and main_clause and plain
        noun.former = predicate.outer == "inicio" and act is Act.WANT
        if "sin" in predicate.links and predicate.negated:
            noun.links.add("sin")
        if act in (Act.CHANGE, Act.REMOVE):
            self.changed = noun

    def _is_result(self, predicate: Predicate, noun: Noun) -> bool:
        """ "Dejar un hueco" and "dejar las paredes lisas" keep nothing."""
        if not noun.definite:
            return predicate.cue == "dejar" and (bool(noun.det) or noun.role in ATTRIBUTES)
        sense = noun.term.sense
        smooth = (
            noun.value == "quitar_gotele"
            and sense
            and sense.entry.phrase not in self.passage.vocabulary.classes["estorbo"]
        )
        return predicate.cue == "dejar" and bool(noun.term.rule or smooth or noun.role == "estructural")

    def _refer_back(self, predicate: Predicate, act: Act, at: int) -> None:
        units = self.units
        turned = "pero" in predicate.links or at - self.turned_at <= 2
        emphatic = predicate.comment and predicate.cue == "rechazo" and predicate.term.stop > predicate.term.first + 1
        emphatic = emphatic or predicate.cue == "antojo" or (predicate.cue == "no" and "giro" in predicate.links)
        noun = antecedent(units, at, predicate.pronoun, persistent=emphatic or (turned and act is not Act.WANT))
        if noun and noun.role == "estancia" and act is Act.REMOVE:
            noun = antecedent(units, at, predicate.pronoun, persistent=True)
        if noun is None or self._is_set_aside(predicate, at):
            return
        direct = noun is topic_of(units, at)
        if not (direct or turned or predicate.pronoun or continues(units, at, predicate, noun)):
            return
        chained = (before := predicate_at(units, at - 1)) is not None and before.about is noun
        if act is Act.HAVE and not (direct or chained) and predicate.term.first - noun.term.stop > 9:
            return
        predicate.about = noun
        if act in (Act.CHANGE, Act.REMOVE):
            self.changed = noun
        plural = predicate.pronoun.endswith("s") or predicate.term.word.endswith("n") or predicate.neuter
        remark = Remark(predicate, act, direct, turned)
        for member in (noun, *listed_with(units, at, noun, commas=plural)):
            remark.revise(member)
        if act is Act.REFUSE and noun.role in ("superficie", "material"):
            self.turned_at, self.turn_taken = at, False

    def _is_set_aside(self, predicate: Predicate, at: int) -> bool:
        """Remarks that do not judge the thing: "cuatro ventanas, no, cinco" and "déjalo como opción"."""
        after = predicate_at(self.units, at + 1)
        if predicate.act is Act.REFUSE and "si" in predicate.links:
            return True
        if predicate.act is Act.KEEP:
            return after is not None and after.act is Act.DOUBT and BREAKS.isdisjoint(after.links)
        figure = noun_at(self.units, at + 1) or noun_at(self.units, at + 2)
        if predicate.cue != "no" or figure is None or (not predicate.links and noun_at(self.units, at - 1)):
            return False
        return figure.role in ("cuenta", "cifra") or (figure.role == "proforma" and figure.count == 1)
