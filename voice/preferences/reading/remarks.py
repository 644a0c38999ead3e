"""Weighs a later remark against what was already said of a noun."""

from dataclasses import dataclass

from voice.preferences.reading.reference import THINGS
from voice.preferences.reading.units import THERE, WISHES, Act, Noun, Predicate


@dataclass(frozen=True, slots=True)
class Remark:
    predicate: Predicate
    act: Act
    direct: bool
    """Whether it comes straight after the noun."""
    turned: bool
    """Whether a "pero" or a correction announces it."""

    def revise(self, noun: Noun) -> None:
        if self.act is Act.REFUSE:
            act = self._refusal(noun)
        elif self.act is Act.WANT:
            act = self._wish(noun)
        elif self.act in (Act.HAVE, Act.FAULT, Act.MENTION):
            act = self._description(noun)
        else:
            act = self._decision(noun)
        if act:
            noun.obscure = False
            noun.act, noun.governed, noun.sound = (
                act,
                noun.governed or self.predicate.cue != "ir",
                self.predicate.cue == "hecho",
            )

    @property
    def _aside(self) -> bool:
        return not self.predicate.links.isdisjoint(("que", "causa"))

    def _refusal(self, noun: Noun) -> Act | None:
        predicate = self.predicate
        if noun.governed and predicate.term.word == "ni" and noun.act is Act.WANT and not predicate.links:
            return None  # "No renuncio a la isla ni loca."
        if (
            self._aside
            and noun.act is Act.WANT
            and _asked(noun)
            and not (self.turned or predicate.pronoun or predicate.comment)
        ):
            return None  # "Necesito un espejo con luz, que ya no veo."
        if (noun.prep == "con" and not noun.governed and not predicate.negated and not predicate.comment) or (
            noun.doubted and predicate.term.role == "tampoco"
        ):
            return None  # "Con un plato nos sobra."
        if noun.act in (Act.REMOVE, Act.CHANGE):
            # "Cambiarlas no hace falta" keeps them; "cambiarlas, que no me gustan" gives a reason.
            return Act.KEEP if predicate.comment or not (self._aside or predicate.links) else None
        return Act.REFUSE

    def _wish(self, noun: Noun) -> Act | None:
        if noun.act in THERE and not self.predicate.pronoun and self.predicate.cue in ("querer", "ir"):
            return None
        if noun.role == "estilo" and self.predicate.pronoun and (self.predicate.links or not self.direct):
            return None  # "Lo quiero vintage" speaks of the room.
        if self.predicate.cue == "antojo":
            return Act.WANT
        if noun.role == "material" and noun.act in THERE:
            return None
        insists = (
            self.predicate.cue in ("querer", "faltar")
            and self.predicate.pronoun
            and noun.act is Act.REFUSE
            and noun.role == "elemento"
            and not self._aside
        )
        if noun.governed and not self.turned and not insists:
            if noun.act in (Act.REMOVE, Act.KEEP, Act.CHANGE, Act.REFUSE):
                return None
            if noun.act in THERE and (noun.role not in ("elemento", "pieza") or not self.predicate.pronoun):
                return None
        if self.turned and self.predicate.cue == "seguro":
            noun.doubted = False
        return Act.WANT

    def _description(self, noun: Noun) -> Act | None:
        """To tell of the one that is there takes back no wish for another."""
        if (
            self.predicate.cue == "mando"
            and self.direct
            and noun.definite
            and noun.installed
            and not self.predicate.links
        ):
            return Act.MENTION  # "Pon el aire a veinte grados."
        if noun.role not in THINGS or _asked(noun) or (noun.governed and noun.act not in THERE):
            return None
        if self.act is Act.MENTION and self.predicate.cue != "oferta" and (self._aside or noun.act is Act.WANT):
            return None
        if not noun.definite and (
            noun.det
            or (
                (self.predicate.cue not in ("tener", "hecho", "oferta") or self.predicate.negated)
                and (self._aside or not self.direct)
            )
        ):
            return None
        return self.act

    def _decision(self, noun: Noun) -> Act | None:
        """Keeping, removing or changing, which only what is there can undergo."""
        pointed = self.turned or bool(self.predicate.pronoun)
        if (
            noun.det == "indefinido"
            and noun.act not in THERE
            and not (pointed or (self.direct and self.predicate.comment))
        ):
            return None
        if noun.act is Act.REFUSE and self.act is not Act.CHANGE and noun.governed:
            return self.act if self.act is Act.REMOVE else None
        if self._aside and not pointed and (noun.act in WISHES or not self.direct) and not self.predicate.comment:
            return None
        if self.act is Act.CHANGE:
            return Act.REMOVE if noun.role == "material" and noun.act in THERE else self.act
        taken_back = (
            self.turned or self.predicate.cue == "propio" or (noun.act is Act.CHANGE and self.predicate.pronoun)
        )
        return None if _asked(noun) and not taken_back else self.act


def _asked(noun: Noun) -> bool:
    return (noun.act in WISHES and noun.governed) or noun.fresh
