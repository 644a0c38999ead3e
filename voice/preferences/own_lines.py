"""What the firm prices in its own words and no recipe covers."""

from collections.abc import Iterator, Sequence

from interpretation.renovation.brief import PricedThing
from interpretation.text.phrases import phrase_key
from plano.budget.limits import MAX_CENTS, MAX_JOBS, MAX_QUANTITY
from plano.budget.measures import ONE
from plano.budget.money import figure, two_places
from plano.budget.result import Partida, Words
from plano.budget.rooms import free_id
from plano.budget.said_prices import SAID
from plano.budget.values import evolve
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from voice.preferences.edits import with_unpriced
from voice.preferences.shapes import OWN, AbstractedPreferences, OwnLine

Prefs = AbstractedPreferences
MAX_LABEL, MAX_KEY = 150, 60
UNKNOWN_SHARE = 50
"""The share of materials, until a person sets it. Zero would lower the tax on what may be all materials."""


def own_line_of(thing: PricedThing) -> OwnLine | None:
    """The manual line for a thing that the firm priced, or None where its quantity or price is past the limits."""
    price, quantity = thing.price, two_places(min(thing.quantity.value, MAX_QUANTITY + 1)) if thing.quantity else ONE
    if not (0 < quantity <= MAX_QUANTITY and price.cents <= MAX_CENTS):
        return None
    text = " ".join(thing.source.matched.split())[:MAX_LABEL]
    label, unidad = text.capitalize() if text.isupper() else text[0].upper() + text[1:], thing.unidad
    if price.lump and (quantity, unidad) != (ONE, Unidad.UD):
        label, quantity, unidad = f"{label} ({figure(quantity)} {unidad.label})", ONE, Unidad.PA
    words = (thing.source, *([thing.quantity.source] if thing.quantity else []), price.source)
    return OwnLine(label, quantity, unidad, price.cents, words)


def with_own_line(prefs: Prefs, line: OwnLine) -> Prefs:
    """Adds a manual line, which settles the same words por valorar. Past `MAX_JOBS` it is por valorar itself."""
    if len(prefs.own_lines) >= MAX_JOBS:
        return with_unpriced(prefs, line.label)
    named = set(phrase_key(line.label))
    waiting = tuple(words for words in prefs.por_valorar if not named.issubset(phrase_key(words)))
    return evolve(prefs, own_lines=(*prefs.own_lines, line), por_valorar=waiting)


def own_partidas(lines: Sequence[OwnLine]) -> Iterator[Partida]:
    """A key comes from the words, so that the line keeps its edits when the note around it changes."""
    keys: list[str] = []
    for line in lines:
        keys.append(free_id(f"{OWN}.{'_'.join(phrase_key(line.label))[:MAX_KEY]}", keys))
        yield Partida(
            key=keys[-1],
            capitulo=Capitulo.VARIOS,
            label=line.label,
            cantidad=line.cantidad,
            unidad=line.unidad,
            precio_unitario=line.precio,
            origen=Origen.MANUAL,
            material_share=UNKNOWN_SHARE,
            medicion=f"{SAID}; la parte de materiales es un supuesto",
            words=tuple(Words(source.matched, source.start, source.end) for source in line.words),
            actuacion=OWN,
        )
