"""The jobs of a brief, fitted to the firm's recipes and to the rooms."""

from collections.abc import Sequence
from decimal import Decimal

from interpretation.renovation import brief as said
from interpretation.renovation.brief import Brief, Stance
from interpretation.text.inflection import is_infinitive
from interpretation.text.phrases import phrase_key
from plano.budget.limits import MAX_CENTS, MAX_COUNT, MAX_M2, MAX_QUANTITY, MIN_M2
from plano.budget.measures import UNIT_OF, WALLS
from plano.budget.money import two_places
from plano.budget.prices import PriceBook, Recipe
from plano.budget.recipes import cookbook
from plano.budget.values import evolve
from plano.budget.vocabulary import Medida, Parte, Unidad
from voice.preferences.edits import exclude, in_layout, put_job, unpriced
from voice.preferences.layout import HOME, Layout
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, Exclusion, Setting

Prefs = AbstractedPreferences
MAX_SIZE_TEXT = 40
ROOT = 4
"""The letters that two forms of one word share: "alisar" and "alisado"."""
BESIDE = 4
"""The characters between a job and its material: "suelo de gres"."""
DEAREST_WHOLE_M2 = 2_000_00
TOO_DEAR = 4
"""Times the price of a unit in the book."""


def with_jobs(prefs: Prefs, brief: Brief, layout: Layout, setting: Setting) -> Prefs:
    """What is ruled out comes first, so that a job on the whole home goes round it; then the whole renovations."""
    if not brief.actuaciones:
        return prefs
    book, earlier = setting.book, {job.id for job in prefs.actuaciones}
    asked = [each for each in brief.actuaciones if each.stance is not Stance.DISCARDED]
    waiting = []
    for each in brief.actuaciones:
        if (
            each.stance is Stance.DISCARDED
            and each.places
            and (_spares(each, asked, book) or not layout.ids_at(each.places))
        ):
            waiting.append(each)
        elif each.stance is Stance.DISCARDED:
            prefs = _discard(prefs, each, asked, layout, setting)
    for each in sorted(asked, key=lambda each: not ((recipe := book.on_offer(each.key)) and recipe.whole)):
        recipe = book.on_offer(each.key)
        if not (recipe and (job := _fitted(each, recipe, brief, layout, book))):
            prefs = unpriced(prefs, each.source)
            continue

        def apart(other: Actuacion, job: Actuacion = job) -> bool:
            return other.id not in earlier and (bool(other.quantity or job.quantity) or _terms(other) != _terms(job))

        prefs = put_job(prefs, job, each.places, layout, setting, apart)
        if recipe.whole and job.quantity:
            prefs = _sized(prefs, job, layout)
    # These are said of rooms that only the other jobs have brought, or that a whole home would bring back.
    for each in waiting:
        prefs = _discard(prefs, each, asked, layout, setting)
    return prefs


def _spares(each: said.Actuacion, asked: Sequence[said.Actuacion], book: PriceBook) -> bool:
    """Whether it takes a room out of a whole home that the same text asks for: "reforma integral, menos la cocina"."""
    wholes = [recipe for job in (each, *asked) if (recipe := book.recipes.get(job.key)) and recipe.whole]
    return bool(wholes) and wholes[0].key == each.key and any(HOME in recipe.rooms for recipe in wholes[1:])


def _terms(job: Actuacion) -> tuple[object, ...]:
    return job.opcional, job.supplied, job.part, job.size, job.price


def _fitted(each: said.Actuacion, recipe: Recipe, brief: Brief, layout: Layout, book: PriceBook) -> Actuacion | None:
    """A job as it was said, fitted to its recipe; None where the quantity or the price is past the limits."""
    quantity, length, times, size = _measures(each, recipe)
    if quantity is None and recipe.unidad is Unidad.UD and (not each.several or recipe.medida is Medida.UNIDAD):
        # "Los dos baños con mampara" says two.
        counts = [1 if place.number else layout.counts.get(place.tipo, 0) for place in each.places]
        quantity = Decimal(sum(counts)) if all(counts) and sum(counts) > 1 else None
    most = MAX_COUNT if recipe.unidad is Unidad.UD else MAX_QUANTITY
    if each.price and each.price.cents > MAX_CENTS:
        return None
    if times > MAX_COUNT or any(value is not None and not 0 < value <= most for value in (quantity, length)):
        return None
    spared = (other for other in brief.actuaciones if other.key == each.key and other.stance is Stance.DISCARDED)
    part = each.part or (Parte.PAREDES if any(other.part is Parte.TECHO for other in spared) else None)
    if each.price:
        size = ", ".join(filter(None, [*_own_words(each, recipe, brief), size]))
    figures = (each.quantity, each.length, each.size, each.price)
    return Actuacion(
        each.key,
        quantity=quantity,
        length=length,
        several=each.several or (recipe.whole and times > 1),
        times=times,
        part=part if recipe.medida in WALLS else None,
        size=size[:MAX_SIZE_TEXT],
        opcional=each.stance is Stance.DOUBTED,
        supplied=each.supplied,
        price=each.price.cents if each.price else None,
        lump=is_lump(each, recipe, quantity or length, book),
        words=tuple(dict.fromkeys([each.source, *(figure.source for figure in figures if figure)])),
    )


def _own_words(each: said.Actuacion, recipe: Recipe, brief: Brief) -> list[str]:
    """A line at a said price names no item, so it keeps what the firm called the job where its label does not."""
    materials = (taste.source for taste in brief.materials if taste.stance is Stance.WANTED)
    beside = [source for source in materials if each.source.start <= source.start <= each.source.end + BESIDE]
    labelled, named = {word[:ROOT] for word in phrase_key(recipe.label)}, {}
    for source in (each.source, *beside):
        head = phrase_key(source.matched)[:1]
        if not (recipe.whole or head[0][:ROOT] in labelled or is_infinitive(head[0])) and len(head[0]) >= ROOT:
            named[source.start] = source.matched.lower()
    return list(named.values())


def is_lump(each: said.Actuacion, recipe: Recipe, measured: Decimal | None, book: PriceBook) -> bool:
    """ "Pintura 900" names no unit, but beside the firm's own price it is plainly not that of a square metre."""
    price = each.price
    if price is None or price.lump:
        return price is not None
    if recipe.whole:
        return price.cents > DEAREST_WHOLE_M2
    usual = cookbook(book).usual_price(recipe.key)
    if measured is None:
        return recipe.unidad is not Unidad.UD and price.cents > usual * TOO_DEAR
    return price.bare and price.cents > usual * TOO_DEAR and price.cents * TOO_DEAR > usual * measured


def _measures(each: said.Actuacion, recipe: Recipe) -> tuple[Decimal | None, Decimal | None, int, str]:
    """The quantity, length, times and size. The reader knows no units, so a figure may turn out to be another."""
    figure, size = each.quantity, each.size.value if each.size else ""
    if recipe.unidad is Unidad.UD:
        if figure and not (each.metric or each.sides) and figure.value % 1 == 0:
            return Decimal(int(figure.value)), None, 1, size
        measure = figure or each.length
        return None, None, 1, size or (measure.source.matched if measure else "")
    if figure and each.counted and not each.metric and recipe.unidad is not Unidad.H:
        return None, None, max(int(figure.value), 1), size
    if figure:
        longest = max(each.sides) if each.sides and recipe.unidad is Unidad.ML else None
        return two_places(min(longest or figure.value, MAX_QUANTITY + 1)), None, 1, size
    length = two_places(min(each.length.value, MAX_QUANTITY + 1)) if each.length else None
    if recipe.unidad is Unidad.ML:
        return length, None, 1, size
    return None, length if recipe.medida in WALLS or recipe.medida not in UNIT_OF else None, 1, size


def _sized(prefs: Prefs, like: Actuacion, layout: Layout) -> Prefs:
    """The quantity of a whole renovation is the size of its room."""
    job = next((job for job in prefs.actuaciones if job.whole and like.words[0] in job.words), None)
    if job and like.quantity and MIN_M2 <= like.quantity <= MAX_M2:
        if len(job.rooms) > 1 and job.key == like.key:
            layout.home_m2 = layout.home_m2 or like.quantity
        elif len(job.rooms) == 1 and not any(room.area for room in layout.rooms if room.id in job.rooms):
            layout.change(job.rooms[0], m2=like.quantity)
    return in_layout(prefs, layout)


def _discard(
    prefs: Prefs, each: said.Actuacion, asked: Sequence[said.Actuacion], layout: Layout, setting: Setting
) -> Prefs:
    recipes, recipe = setting.book.recipes, setting.book.recipes.get(each.key)
    anywhere = not each.places or any(place.tipo is HOME for place in each.places)
    rooms = () if anywhere else layout.ids_at(each.places)
    if anywhere or rooms:
        before = prefs.exclusions
        for key in works_of_the_part(each, setting) if recipe and each.part else [each.key]:
            prefs = exclude(prefs, Exclusion(key, rooms, each.kept), setting)
        # The old thing that another takes the place of is no step to go without.
        if any(_stands_in(recipes.get(other.key), other, each) for other in asked):
            prefs = evolve(prefs, exclusions=before)
    proof = Evidencia("alcance" if recipe and recipe.whole else "descartados", each.key, each.source)
    discarded = prefs.descartados if proof.campo == "alcance" else (*prefs.descartados, each.key)
    return evolve(prefs, descartados=tuple(dict.fromkeys(discarded)), evidencias=(*prefs.evidencias, proof))


def _stands_in(recipe: Recipe | None, new: said.Actuacion, old: said.Actuacion) -> bool:
    together = not (new.places and old.places) or not set(new.places).isdisjoint(old.places)
    replaces = recipe is not None and not recipe.whole and old.key in recipe.replaces
    return replaces and together and new.stance is Stance.WANTED


def works_of_the_part(each: said.Actuacion, setting: Setting) -> list[str]:
    """The works that go by that part: "el techo no hay que pintarlo"."""
    measures = {Medida.TECHO} if each.part is Parte.TECHO else WALLS
    return [leaf.work for leaf in cookbook(setting.book).leaves(each.key) if leaf.medida in measures]
