"""Gives each noun the act that the sentence performs on it."""

from voice.preferences.reading.doubts import mark_doubt
from voice.preferences.reading.reference import JUDGED, THINGS, antecedent, listed_with, object_of, topic_of
from voice.preferences.reading.remarks import Remark
from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit

_ATTRIBUTES = frozenset({"palabra", "material", "estilo", "ambiente", "acabado", "calidad", "cifra", "cuenta"})
_LIST = frozenset({"y", "o", "coma"})


class _Scope:
    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        self.head: Noun | None = None
        """The last head, while no predicate has come after it."""
        self.changed: Noun | None = None
        """What is being changed, until a "por" says for what."""
        self.denied_at = -99
        self.turned_at = -99

    def resolve(self) -> None:
        for at, unit in enumerate(self.units):
            if isinstance(unit, Noun):
                self._noun(unit, at)
            else:
                self._predicate(unit, at)

    # Nouns

    def _noun(self, noun: Noun, at: int) -> None:
        noun.corrects = at - self.turned_at <= 4
        if not BREAKS.isdisjoint(noun.links):
            self.denied_at = -99
        if noun.root is not noun:
            return
        if noun.prep == "por" and self.changed and self.changed.sentence == noun.sentence:
            self._exchange(self.changed, noun)
        elif noun.prep == "sin":
            # "No concibo la cocina sin isla."
            twice = "sin" in noun.links and at - self.denied_at <= 5
            noun.act, noun.governed = Act.WANT if twice else Act.REFUSE, True
        elif noun.prep in ("sustituye", "salvo"):
            noun.act, noun.governed = Act.REMOVE if noun.prep == "sustituye" else self._excepted(), True
        elif noun.act is None and self.head:
            noun.act = self._carried(self.head, noun, at)
        if noun.role == "proforma":
            self._another(noun, at)
        self.head = noun

    def _excepted(self) -> Act:
        act = self.head.act if self.head else None
        return Act.KEEP if act is Act.CHANGE else Act.WANT if act in (Act.KEEP, Act.HAVE, Act.REFUSE) else Act.REFUSE

    def _exchange(self, old: Noun, new: Noun) -> None:
        new.act, new.governed, new.corrects = Act.WANT, True, True
        new.doubted = new.doubted or old.doubted
        self.changed = None
        if old.role == "material" or (new.role in ("elemento", "pieza", "objeto") and new.value != old.value):
            old.act = Act.REMOVE

    def _another(self, proform: Noun, at: int) -> None:
        """ "Quitarlas y poner unas nuevas" asks for the same thing again."""
        if proform.act is not Act.WANT and not (proform.fresh and proform.act is None):
            return
        same = antecedent(self.units, at, proform.article, persistent=True)
        if same and same.role in THINGS and same.role != "material" and same.act is not Act.WANT:
            same.act, same.governed = Act.CHANGE, True

    def _carried(self, before: Noun, noun: Noun, at: int) -> Act | None:
        """The act that runs on from one member of a list to the next."""
        act, breaks = before.act, noun.links & BREAKS
        if act is None or not breaks <= _LIST | {"giro"}:
            return None
        if act is Act.WANT or (noun.prep == "con" and not breaks):
            return Act.WANT if act in (Act.WANT, Act.CHANGE) else act
        if not breaks:
            return self._unpunctuated(before, noun)
        if act is Act.REFUSE:
            return act if "o" in breaks or self._ends_in_ni(at) else None
        if noun.fresh or noun.prep or "giro" in breaks:
            return None
        if act is Act.CHANGE:
            return act
        alike = noun.role == before.role or (noun.definite and before.role != "estancia" and not self._dressed(at))
        if act in (Act.HAVE, Act.MENTION) and noun.det and before.det and before.role in THINGS and alike:
            return act
        same_form = noun.definite == before.definite and bool(noun.det) == bool(before.det)
        return act if alike and same_form and (noun.definite or breaks != {"coma"}) else None

    def _unpunctuated(self, before: Noun, noun: Noun) -> Act | None:
        if before.role == "palabra" and not before.det:
            return Act.MENTION if before.act is Act.REFUSE else before.act
        return before.act if noun.definite and before.act is Act.CHANGE else None

    def _dressed(self, at: int) -> bool:
        """Whether a material or a colour is said of this noun, which makes it a wish of its own."""
        after = self.units[at + 1] if at + 1 < len(self.units) else None
        return (
            isinstance(after, Noun) and after.role in ("material", "ambiente") and after.links <= {"de", "en", "coma"}
        )

    def _ends_in_ni(self, at: int) -> bool:
        for unit in self.units[at + 1 : at + 6]:
            if not isinstance(unit, Noun) or not unit.links & BREAKS <= {"coma", "ni"}:
                return False
            if "ni" in unit.links:
                return True
        return False

    # Predicates

    def _predicate(self, predicate: Predicate, at: int) -> None:
        act = predicate.act
        if predicate.negated:
            self.denied_at = at
        if act is Act.CORRECT:
            self.turned_at = at
            self._correct(predicate, at)
        elif act is Act.DOUBT:
            mark_doubt(self.units, at)
        elif predicate.cue == "ser":
            self._describe(predicate, at)
        elif act is not None:
            self._apply(predicate, act, at)
        if predicate.negated:
            self._needed(predicate, at)
        self.head = None

    def _needed(self, predicate: Predicate, at: int) -> None:
        """ "Sin aire no se puede estar" asks for it."""
        topic = topic_of(self.units, at)
        if topic and "sin" in topic.links and not predicate.links and predicate.cue in ("", "no", "auxiliar", "querer"):
            topic.act = Act.WANT

    def _correct(self, predicate: Predicate, at: int) -> None:
        before, after = topic_of(self.units, at), self.units[at + 1] if at + 1 < len(self.units) else None
        if predicate.cue != "correccion" or not before or not isinstance(after, Noun):
            return
        if (
            after.links <= {"coma", "relleno"}
            and before.role == after.role == "elemento"
            and before.value != after.value
        ):
            before.act = Act.REFUSE

    def _describe(self, predicate: Predicate, at: int) -> None:
        """ "El suelo es laminado" and "es un baño con bañera" tell what is there."""
        topic, quality = topic_of(self.units, at), object_of(self.units, at)
        if not quality or quality.act:
            return
        if topic and topic.role in ("superficie", "estancia", "proforma") and quality.role in _ATTRIBUTES:
            quality.act = Act.REFUSE if predicate.negated else Act.HAVE
        elif predicate.negated:
            quality.act = Act.REFUSE
        elif quality.role == "estancia" or "ahora" in predicate.links:
            quality.act = Act.HAVE

    def _apply(self, predicate: Predicate, act: Act, at: int) -> None:
        target, topic = object_of(self.units, at), topic_of(self.units, at)
        if act is Act.HAVE and any(noun and noun.role == "ajeno" for noun in (topic, target)):
            act = Act.MENTION
        if target and self._looks_back(predicate, topic, target, at):
            target = None
        complement = target is not None and ((target.role in _ATTRIBUTES and not target.det) or bool(target.prep))
        if target and (complement or not predicate.pronoun or predicate.pronoun in ("eso", "esto")):
            self._govern(predicate, act, target)
            if not complement or not self._also_about_topic(predicate, act, topic):
                return
        elif target and target.definite and not antecedent(self.units, at, predicate.pronoun):
            self._govern(predicate, act, target)
            return
        self._refer_back(predicate, act, at)

    def _also_about_topic(self, predicate: Predicate, act: Act, topic: Noun | None) -> bool:
        """ "La isla la quiero grande" wants the island; "no la quiero grande" does not refuse it."""
        if act is Act.REFUSE and predicate.negated:
            return False
        return bool(predicate.pronoun) or (topic is not None and (act is not Act.HAVE or predicate.term.word == "ya"))

    def _looks_back(self, predicate: Predicate, topic: Noun | None, target: Noun, at: int) -> bool:
        """Between two nouns with no pause, as speech has them: whether the predicate belongs to the first."""
        if topic is None or topic.role not in JUDGED or predicate.pronoun or not predicate.links.isdisjoint(BREAKS):
            return False
        if predicate.comment:
            if predicate.cue == "no" and ((target.role == "palabra" and not target.det) or "grado" in target.links):
                return False
            return not topic.governed or target.role not in JUDGED or predicate.cue not in ("quitar", "seguro")
        if topic.act or topic.fresh or topic.prep == "con" or not predicate.negated or target.role not in THINGS:
            return False
        after = self.units[at + 2] if at + 2 < len(self.units) else None
        answered = isinstance(after, Predicate) and after.cue == "seguro" and not after.links
        return topic.role == target.role and (target.det == "indefinido" or answered)

    def _govern(self, predicate: Predicate, act: Act, noun: Noun) -> None:
        if noun.prep in ("en", "lugar") and noun.definite:
            return
        if act is Act.KEEP and not predicate.negated and not noun.definite and (noun.det or noun.role in _ATTRIBUTES):
            act = Act.WANT  # "dejar un hueco", "dejarlo moderno"
        elif noun.prep == "por" and act in (Act.CHANGE, Act.REMOVE):
            return
        elif noun.prep == "a" and act is Act.CHANGE:
            act = Act.WANT
        noun.act, noun.governed, noun.installed = act, True, predicate.cue in ("poner", "cambiar")
        if "sin" in predicate.links:
            noun.links.add("sin")
        if act in (Act.CHANGE, Act.REMOVE):
            self.changed = noun

    def _refer_back(self, predicate: Predicate, act: Act, at: int) -> None:
        turned = "pero" in predicate.links or at - self.turned_at <= 2
        units = self.units
        noun = antecedent(
            units,
            at,
            predicate.pronoun,
            persistent=(turned and act is not Act.WANT)
            or (predicate.term.stop > predicate.term.first + 1 and predicate.cue == "rechazo" and predicate.comment),
        )
        if noun is None:
            return
        direct = noun is topic_of(units, at)
        if not (direct or turned or predicate.pronoun or predicate.comment or noun.sentence == predicate.sentence):
            return
        if predicate.cue == "no" and not direct and self._recounted(at):
            return
        if act in (Act.CHANGE, Act.REMOVE):
            self.changed = noun
        plural = predicate.pronoun.endswith("s") or predicate.term.word.endswith("n")
        for member in (noun, *listed_with(units, at, noun, commas=plural)):
            Remark(predicate, act, direct, turned).revise(member)
        if act is Act.REFUSE:
            self.turned_at = at

    def _recounted(self, at: int) -> bool:
        """In "cuatro ventanas, no, cinco" it is the figure that is taken back."""
        for unit in self.units[at + 1 : at + 3]:
            if isinstance(unit, Noun):
                return unit.role in ("cuenta", "cifra")
        return False


def resolve_scopes(units: list[Unit]) -> None:
    _Scope(units).resolve()
