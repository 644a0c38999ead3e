"""Counts and areas: each number finds its label, before it ("Recámaras: 3") or after it ("3 recámaras")."""

from decimal import Decimal

from interpretation.realestate.parse.terms import BREAKS, DESCRIPTION_TERMS, EDGE, Parse, Term, tags
from interpretation.text.quantities import AREA, LENGTH, RANGE, Quantity, join_sides
from interpretation.text.quantities.words import MILLION

COUNTS = ("halfBathrooms", "bathrooms", "bedrooms", "parkingSpots")
AREAS = ("constructionArea", "landArea")
IMPLIED, SAID = 0, 1
"""A count's rank: "con cochera" implies one place, until "para 2 autos" says otherwise."""
LARGEST_COUNT = 500
SMALLEST_AREA = 12
HALF = Decimal("0.5")

_NUMBER, _COUNT, _AREA, _UNSUPPORTED = map(tags, ("number", "count", "area", "unsupported"))
_KEPT = tags("desiredAmenities main secondary shared")
_FLOORS = ("nivel", "piso", "planta")
COUNT_LABELS = frozenset({*COUNTS, "vehicles"})
_OTHER_LABELS = tags("storey side")
_LABELS = COUNT_LABELS | _OTHER_LABELS | {*AREAS, "size"}
_PARAM_OF_LABEL = {"vehicles": "parkingSpots"} | {
    prefix + param: param for prefix in ("", "initial_") for param in (*COUNTS, *AREAS)
}
_TO_THE_LABEL_AFTER = tags("of or_more or_less about quality")
_TO_THE_LABEL_BEFORE = tags("colon of for at_least at_most over under about covered to copula")


def mark_figures(parse: Parse) -> None:
    numbers = parse.having(_NUMBER)
    for number in numbers:
        _join_pair(parse, number)
    for number in numbers:
        if not number.is_joined and "number" in number.tags:
            _label(parse, number)
    if "side" in parse.tags:
        _join_named_sides(parse)


def mark_implied_counts(parse: Parse) -> None:
    for label in parse.having(COUNT_LABELS):
        if not label.is_joined:
            _mark_implied_count(parse, label)


def _join_pair(parse: Parse, term: Term) -> None:
    """Joins a range or "10x20" into one term, and a number alone on its line to the lines beside it."""
    quantity = term.quantity
    if quantity and quantity.link and (left := _previous_number(term)) and left.quantity:
        if quantity.link == RANGE:
            left.high, left.is_either = quantity, "or" in left.after.tags and "between" not in left.before.tags
            term.entries, left.tags = {}, left.tags | term.tags
        elif left.quantity.unit != AREA:
            left.quantity = join_sides(left.quantity, quantity)
        parse.join(left, term)
    elif quantity and not quantity.currency and {term.before.word, term.after.word} <= {"\n", ""}:
        for line_break in (term.before, term.after):
            if line_break is not EDGE:
                parse.unlink(line_break)


def _previous_number(term: Term) -> Term | None:
    return next((each for each in (term.before.before, term.before.before.before) if "number" in each.tags), None)


def _label(parse: Parse, number: Term) -> None:
    quantity = number.quantity
    if quantity is None or quantity.currency:
        return
    label = number if quantity.noun is not None and number.has(COUNT_LABELS) else _label_of(number, quantity)
    param = _param_named(label) if label else None
    if label and param in COUNTS:
        number.param, number.value, number.rank = param, quantity.value, SAID
        if param in ("bathrooms", "halfBathrooms") and quantity.value == HALF:
            number.param, number.value = "halfBathrooms", Decimal(1)
        elif _is_a_rooms_number(parse, label, number):
            number.value, number.rank = Decimal(1), IMPLIED
        is_a_field = {"field"} if "colon" in label.after.tags and label.start < number.start else set()
        parse.join(number, label, _COUNT | (label.tags & _KEPT) | is_a_field)
        _join_half(parse, number)
    elif label and label.has(_OTHER_LABELS):
        number.value = quantity.value
        is_a_floor = label is number.before and label.word in _FLOORS
        parse.join(number, label, _UNSUPPORTED | (label.tags & _OTHER_LABELS) | ({"floor"} if is_a_floor else set()))
    elif label or _is_an_area(number, quantity):
        _mark_area(parse, number, label, param, quantity)


def _is_a_rooms_number(parse: Parse, label: Term, number: Term) -> bool:
    """Whether a figure numbers a listing's bedroom, and counts none: "Recámara 2: clóset"."""
    is_singular = label.word.split()[0] in ("recamara", "habitacion", "dormitorio") and not label.word.endswith("s")
    return is_singular and label is number.before and parse.length >= DESCRIPTION_TERMS


def _mark_area(parse: Parse, number: Term, label: Term | None, param: str | None, quantity: Quantity) -> None:
    number.param, number.value, number.rank = param, quantity.value, SAID if param else IMPLIED
    measured = number.back(_TO_THE_LABEL_BEFORE)
    if label is None and "of" in measured.after.tags and _is_measured_apart(measured):
        parse.retag(number, _UNSUPPORTED)  # "jardín de 50 m2"
    elif label is None or ("propertyType" in label.tags and label.start < number.start):
        parse.retag(number, _AREA)  # in "terreno de 200 m2" the label is also what is sought
    else:
        parse.join(number, label, _AREA)


def _is_measured_apart(term: Term) -> bool:
    is_a_noun = "propertyType" not in term.tags and not term.word.endswith(("ado", "ada"))
    return "desiredAmenities" in term.tags and is_a_noun and "in" not in term.before.tags


def _is_an_area(number: Term, quantity: Quantity) -> bool:
    is_a_distance = "to" in number.back(tags("about light"), 2).tags and "of" in number.after.tags
    is_a_distance = is_a_distance or (quantity.unit == LENGTH and quantity.factor > 1)  # kilometres
    if quantity.unit == AREA and not quantity.sides:
        return True
    return quantity.unit in (AREA, LENGTH) and quantity.value >= SMALLEST_AREA and not is_a_distance


def _label_of(number: Term, quantity: Quantity) -> Term | None:
    if quantity.scale >= MILLION:
        return None
    after = number.after if number.after.has(_LABELS) else number.ahead(_TO_THE_LABEL_AFTER, 2)
    before = number.before if number.before.has(_LABELS) else number.back(_TO_THE_LABEL_BEFORE, 3)
    if "initial" in number.after.tags and "colon" not in number.after.after.tags and _fits(number.after, quantity):
        is_a_word = "and" in number.after.tags and number.after.start > number.end  # the "e" of "2 e incluso 3"
        return None if is_a_word and not number.after.after.has(BREAKS | {"number"}) else number.after
    if "initial" in before.tags and "colon" in before.after.tags and _fits(before, quantity):
        return before
    is_tied_ahead = "of" in number.after.tags and after.has(tags("constructionArea landArea"))
    fits_after = is_tied_ahead or (after.has(_LABELS) and _fits(after, quantity))
    fits_before = before.has(_LABELS) and _fits(before, quantity) and _reaches_forward(before, number)
    if fits_after and fits_before:
        is_tied_back = before is not number.before and after is number.after and "vehicles" not in after.tags
        is_tied_back = is_tied_back and ("colon" in before.after.tags or not after.has(COUNT_LABELS | _OTHER_LABELS))
        return before if is_tied_back or (after is number.after and _ends_in_a_number(after)) else after
    return after if fits_after else before if fits_before else None


def _reaches_forward(label: Term, number: Term) -> bool:
    if "number" in label.tags or "vehicles" in label.tags:
        return False
    counts_something_else = number.after.has(tags("unknown pet quality")) and not label.after.has(tags("colon for"))
    return not (counts_something_else and label.has(COUNT_LABELS))


def _ends_in_a_number(label: Term) -> bool:
    """Whether a run of labels and figures ends in a figure, and so has its labels first: "recámaras 3 baños 2"."""
    for _ in range(6):
        number = label.ahead(tags("colon"), 1)
        if "number" not in number.tags or not number.quantity or not _fits(label, number.quantity):
            return False
        label = number.after
        if not label.has(_LABELS) or not _fits(label, number.quantity):
            return True
    return True


def _fits(label: Term, quantity: Quantity) -> bool:
    if quantity.currency:
        return False
    if label.has(_OTHER_LABELS):
        return quantity.scale == 1 and quantity.unit != AREA and quantity.value < 2100
    if _param_named(label) in COUNTS:
        return quantity.unit is None and quantity.value <= LARGEST_COUNT and quantity.value * 2 % 1 == 0
    if quantity.unit or quantity.value < SMALLEST_AREA:
        return quantity.unit in (AREA, LENGTH) and quantity.value >= SMALLEST_AREA
    could_be_a_price = quantity.scale > 1 or ("propertyType" in label.tags and quantity.value >= 5000)
    return not could_be_a_price


def _param_named(label: Term) -> str | None:
    for name, param in _PARAM_OF_LABEL.items():
        if name in label.tags:
            return param
    return None


def _join_half(parse: Parse, count: Term) -> None:
    """Adds the half that follows a count of bathrooms: "2 baños completos y medio", "2 baños y 1/2"."""
    half = count.after.after
    if count.param == "bathrooms" and "and" in count.after.tags and not half.after.has(COUNT_LABELS):
        is_half = half.word == "medio" or (half.quantity and half.quantity.value == HALF)
        if is_half and count.value % 1 == 0:
            count.value, count.rank = count.value + HALF, SAID
            parse.join(count, half, _COUNT)


def _join_named_sides(parse: Parse) -> None:
    """Makes one land area of two named sides: "10 de frente por 20 de fondo"."""
    for front in parse.having(tags("side")):
        depth = front.ahead(tags("around and pause"), 1)
        are_measured = front.value and "side" in depth.tags and depth.value
        if are_measured and not front.is_joined and front.quantity and depth.quantity:
            front.param, front.value = "landArea", join_sides(front.quantity, depth.quantity).value
            parse.join(front, depth, _AREA)


def _mark_implied_count(parse: Parse, label: Term) -> None:
    """Gives a count to a label with no figure: "una recámara", "cochera doble", "con estacionamiento"."""
    param = next((name for name in COUNTS if name in label.tags), None)
    article = label.back(tags("about quality"), 1)
    if article.word == "de" and article.before.word == "uno":  # "uno de estacionamiento"
        article = article.before
    has_one = article.word in ("un", "una", "uno", "otro", "otra")
    if "vehicles" in label.tags and has_one and article.before.has(tags("for copula colon")):
        param = "parkingSpots"
    if param is None or "ordinal" in label.tags:
        return
    kept = label.tags & _KEPT
    label.param, label.value = param, Decimal(1)
    if "double" in label.after.tags or "double" in label.before.tags:
        label.value, label.rank = Decimal(2), SAID
        parse.join(label, label.after if "double" in label.after.tags else label.before, _COUNT | kept)
    elif has_one:
        label.rank = SAID
        parse.join(label, article, _COUNT | kept | ({"another"} if article.word.startswith("otr") else set()))
    elif param in ("parkingSpots", "halfBathrooms") or _is_a_single_room(parse, label):
        parse.retag(label, label.tags | _COUNT)
    _join_half(parse, label)


def _is_a_single_room(parse: Parse, label: Term) -> bool:
    """Whether a bare label means one room, as in "local con baño" and not in "3 recámaras con baño"."""
    is_known = "definite" in label.before.tags and not label.has(tags("main secondary"))
    if label.word.split()[0].endswith("s") or is_known or "homonym" in label.tags:
        return False
    if label.param == "bedrooms":
        return parse.length >= DESCRIPTION_TERMS
    owner = next((term for term in label.preceding(5) if term.param == "bedrooms" or "bedrooms" in term.tags), None)
    is_one_of_many = (
        owner is not None
        and label.before.has(tags("with and light"))
        and (owner.value != 1 or owner.word.endswith("s"))
    )
    return not is_one_of_many
