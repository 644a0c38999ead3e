"""A place that is an address: "Av. 5 de Mayo 123, col. Centro, Pachuca, CP 42000" is one, figures and all."""

from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import Parse, Term, tags

TRIGGERS = tags("number")
MOST_PARTS = 6

_LOCATED = tags("located")
_BEFORE_A_NUMBER = ("#", "no", "num", "numero", "n", "°", "º")
_COUNTED = tags("unknown who pet quality unsupported criterion budgetPeriodicity budgetCurrency at_most more fewer")


def mark_addresses(parse: Parse) -> None:
    codes = [code for number in parse.having(TRIGGERS) if (code := _mark_postcode(parse, number))]
    for place in parse.having(_LOCATED):
        if place.is_joined:
            continue
        last = _street_number(parse, place) or place
        is_an_address = last is not place or place in codes
        for _ in range(MOST_PARTS):
            part = last.after.after if last.after.word == "," else last.after
            if "located" not in part.tags or not (is_an_address or part in codes):
                break
            last = part
        if last is not place:
            parse.join(place, last, _LOCATED)
            place.value, place.rank = parse.typed(place), max(place.rank, last.rank, KNOWN)


def _mark_postcode(parse: Parse, number: Term) -> Term | None:
    """Makes five digits a place, after their label or after "en" where a leading zero shows them to be no amount."""
    digits = parse.typed(number)
    if len(digits) != 5 or not digits.isdigit():
        return None
    label = number.back(tags("colon"), 1)
    if "postcode" in label.tags:
        parse.join(number, label, _LOCATED)
    elif digits[0] == "0" and number.back(tags("definite"), 1).has(tags("in around")):
        parse.retag(number, _LOCATED)
    else:
        return None
    number.value, number.rank, number.quantity = parse.typed(number), KNOWN, None
    return number


def _street_number(parse: Parse, place: Term) -> Term | None:
    """The number after a street's name. After any other name it must be unlike a price: "Insurgentes Sur 1602"."""
    number = place.after
    while number.word in _BEFORE_A_NUMBER or (number.word == "." and number.before is not place):
        number = number.after
    digits = parse.typed(number)
    if "number" not in number.tags or not digits.isdecimal() or len(digits) > 4:
        return None
    if number.after.has(_COUNTED) and "located" not in number.after.tags:
        return None
    is_a_street = "street" in {entry.value for entry in place.entries.values()} or number.before is not place
    is_no_price = len(digits) > 2 and int(digits) % 50 not in (0, 49)
    goes_on = number.after.word == "," and "located" in number.after.after.tags and int(digits) < 1000
    return number if is_a_street or is_no_price or goes_on else None
