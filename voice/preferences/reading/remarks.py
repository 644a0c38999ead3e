"""A remark about something said earlier: which noun it reaches, and how it weighs against what was said of it."""

from typing import NamedTuple

from voice.preferences.reading.attachment import continues
from voice.preferences.reading.reference import THINGS, antecedent, listed_with, noun_at, predicate_at
from voice.preferences.reading.units import (
    CHANGE,
    DOUBT,
    FAULT,
    HAVE,
    KEEP,
    MENTION,
    REFUSE,
    REMOVE,
    THERE,
    WANT,
    WISHES,
    Act,
    Noun,
    Predicate,
    Unit,
)

_FURTHEST_DESCRIPTION = 9


def refer_back(units: list[Unit], at: int, predicate: Predicate, act: Act, turned: bool) -> Noun | None:
    """Applies the act to the earlier noun that the predicate speaks of, if any, and to those listed with it."""
    emphatic = _is_emphatic(units, at, predicate)
    noun = antecedent(units, at, predicate.pronoun, persistent=emphatic or (turned and act is not WANT))
    if emphatic and noun and noun.role not in ("elemento", "estructural", "pieza") and predicate.cue != "antojo":
        emphatic = False
        noun = antecedent(
            units,
            at,
            predicate.pronoun,
            persistent=turned or (predicate.cue == "rechazo" and predicate.term.stop > predicate.term.first + 1),
        )
    if noun and noun.role == "estancia" and act is REMOVE:
        noun = antecedent(units, at, predicate.pronoun, persistent=True)
    if noun is None or _judges_something_else(units, at, predicate, noun):
        return None
    direct = noun is predicate.topic
    if not (direct or turned or emphatic or predicate.pronoun or continues(units, at, predicate, noun)):
        return None
    if act is HAVE and not direct and predicate.term.first - noun.term.stop > _FURTHEST_DESCRIPTION:
        before = predicate_at(units, at - 1)
        if before is None or before.about is not noun:
            return None
    predicate.about = noun
    remark = _Remark(predicate, act, direct, turned or "ahora" in predicate.links)
    remark.revise(noun)
    for member in _others_meant(units, at, predicate, noun):
        remark.revise(member)
    return noun


def _is_emphatic(units: list[Unit], at: int, predicate: Predicate) -> bool:
    """A verdict with no subject of its own is about the last thing, however much chat has come between."""
    if predicate.cue == "antojo":
        return True
    if (
        predicate.act not in (REFUSE, REMOVE)
        or (predicate.object and not (predicate.comment and predicate.cue == "rechazo"))
        or "si" in predicate.breaks
        or predicate.cue == "nada"
        or "grado" in units[at + 1].links
    ):
        return False
    subject = predicate.topic
    if subject and subject.definite and not subject.prep and not predicate.breaks and not subject.after_verb:
        return False
    if predicate.cue == "no":
        return "giro" in predicate.breaks or ("punto" in units[at + 1].breaks and bool(predicate.breaks))
    return predicate.comment or (
        predicate.reflexive and not predicate.aside and predicate.cue in ("querer", "perder", "rechazo")
    )


def _judges_something_else(units: list[Unit], at: int, predicate: Predicate, noun: Noun) -> bool:
    """ "Y si no, otro año", "déjalo como opción", "cuatro ventanas, no, cinco"."""
    if predicate.act is REFUSE and "si" in predicate.breaks:
        return True
    if predicate.act is KEEP:
        return units[at + 1].act is DOUBT and not units[at + 1].breaks
    if predicate.cue != "no" or (noun is predicate.topic and not predicate.links and not noun.count):
        return False
    figure = noun_at(units, at + 1) or noun_at(units, at + 2)
    return figure is not None and (
        figure.role in ("cuenta", "cifra") or (figure.role == "proforma" and figure.count == 1)
    )


def _others_meant(units: list[Unit], at: int, predicate: Predicate, noun: Noun) -> list[Noun]:
    """A singular verb or pronoun speaks of the last of a list alone."""
    if not noun.root.breaks:
        return []
    plural = predicate.plural or predicate.neuter or predicate.pronoun.endswith("s")
    if not plural and (predicate.pronoun or (predicate.comment and predicate.act in THERE)):
        return []
    if predicate.pronoun == "ambos":
        return [
            unit for unit in units[max(noun.at - 4, 0) : noun.at] if isinstance(unit, Noun) and unit.role == noun.role
        ][-1:]
    return listed_with(units, at, noun, commas=plural)


def _asked(noun: Noun) -> bool:
    return (noun.act in WISHES and noun.governed) or noun.fresh


class _Remark(NamedTuple):
    predicate: Predicate
    act: Act
    direct: bool
    """Whether it comes straight after the noun."""
    turned: bool
    """Whether a "pero" or a correction announces it."""

    def revise(self, noun: Noun) -> None:
        if self.act is REFUSE:
            act = self._refusal(noun)
        elif self.act is WANT:
            act = WANT if self._is_a_wish(noun) else None
        elif self.act in (HAVE, FAULT, MENTION):
            act = self.act if self._describes(noun) else None
        else:
            act = self._decision(noun)
        if act:
            noun.act, noun.obscure, noun.sound = act, False, self.predicate.cue == "hecho"
            noun.judged_by = self.predicate
            noun.wished_by = self.predicate if act in WISHES else None
            noun.governed = noun.governed or self.predicate.cue != "ir"
        if act and self.turned and self.predicate.cue in ("seguro", "afirmacion"):
            noun.doubted = False

    def _refusal(self, noun: Noun) -> Act | None:
        predicate = self.predicate
        pointed = self.turned or predicate.pronoun or predicate.comment
        if noun.act is WANT and noun.governed and predicate.term.word == "ni" and not predicate.links:
            return None  # "No renuncio a la isla ni loca."
        if noun.act is WANT and _asked(noun) and predicate.aside and not pointed:
            return None  # "Necesito un espejo con luz, que ya no veo."
        if noun.prep == "con" and not (noun.governed or predicate.negated or predicate.comment):
            return None  # "Con un plato nos sobra."
        if noun.doubted and predicate.term.role == "tampoco":
            return None  # "Ella no lo tiene claro, y yo tampoco."
        if noun.act in (REMOVE, CHANGE):
            # "Cambiarlas no hace falta" keeps them; "cambiarlas, que no me gustan" gives a reason.
            return KEEP if predicate.comment or not predicate.links else None
        return REFUSE

    def _is_a_wish(self, noun: Noun) -> bool:
        predicate = self.predicate
        if predicate.cue == "antojo":
            return True
        if noun.obscure and predicate.aside:
            return False
        if noun.act in THERE:
            # "Hay radiadores y nos encantan" asks for none; "la tengo rota y la quiero nueva" does.
            if noun.role == "material" or predicate.aside or "lugar" in predicate.links:
                return False
            if not predicate.pronoun and predicate.cue in ("querer", "ir"):
                return False
            renewed = noun.act is not KEEP and noun.role in ("elemento", "pieza") and bool(predicate.pronoun)
            return renewed or self.turned or not noun.governed
        if noun.act is REFUSE and noun.role == "elemento" and predicate.pronoun and not predicate.aside:
            return predicate.cue in ("querer", "faltar", "poner") or self.turned or not noun.governed
        return self.turned or not (noun.governed and noun.act in (REMOVE, CHANGE, REFUSE))

    def _describes(self, noun: Noun) -> bool:
        """To tell of the one that is there takes back no wish for another."""
        predicate = self.predicate
        if predicate.cue == "mando" and self.direct and noun.definite and noun.installed:
            return not predicate.links  # "Pon el aire a veinte grados."
        if (
            (
                noun.role not in THINGS
                and noun.role != "urgencia"
                and not (noun.role == "estancia" and predicate.cue == "hecho")
            )
            or _asked(noun)
            or (noun.governed and noun.act not in THERE)
        ):
            return False
        if self.act is MENTION and predicate.cue != "oferta" and (predicate.aside or noun.act is WANT):
            return False
        if noun.det:
            return noun.definite
        plain = predicate.cue in ("tener", "hecho", "oferta") and not predicate.negated
        return plain or (self.direct and not predicate.aside)

    def _decision(self, noun: Noun) -> Act | None:
        """Keeping, removing or changing, which only what is there can undergo."""
        predicate = self.predicate
        pointed = self.turned or bool(predicate.pronoun)
        if noun.det == "indefinido" and noun.act not in THERE and not (pointed or (self.direct and predicate.comment)):
            return None
        if (noun.act is REFUSE and noun.governed and self.act is KEEP) or (
            predicate.cue == "propio" and noun.root is not noun
        ):
            return None
        if predicate.aside and not (pointed or predicate.comment) and (noun.act in WISHES or not self.direct):
            return None
        if self.act is CHANGE:
            return REMOVE if noun.role == "material" and noun.act in THERE else CHANGE
        retracted = self.act is REMOVE and predicate.pronoun and not noun.definite and not predicate.aside
        taken_back = (
            self.turned
            or retracted
            or predicate.pronoun == "ambos"
            or predicate.cue == "propio"
            or (noun.act is CHANGE and predicate.pronoun)
        )
        return None if _asked(noun) and not taken_back else self.act
