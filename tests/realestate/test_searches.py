import pytest

from tests.realestate.reading import interpret, unparsed, values

NEGATION, UNSUPPORTED = "NEGATION_NOT_REPRESENTABLE", "UNSUPPORTED_FIELD"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("depa de máximo $18,500 al mes", {"budgetMax": 18_500, "budgetPeriodicity": "month", "budgetCurrency": None}),
        ("casa de hasta cuatro millones y medio", {"budgetMax": 4_500_000}),
        ("depa hasta 3m", {"budgetMax": 3_000_000}),
        ("casa que no pase de 12 mil ni baje de 8 mil", {"budgetMin": 8000, "budgetMax": 12_000}),
        ("casa con 500 mil de enganche", {"budgetMax": None}),
        ("gano 30 mil y busco depa de 10 mil", {"budgetMax": 10_000}),
        ("pago 8 mil de renta y quiero comprar casa de 2 millones", {"budgetMax": 2_000_000, "operationType": "sale"}),
        ("busco terreno para construir una bodega", {"propertyType": "land", "desiredAmenities": None}),
        ("quiero comprar un depa para rentarlo", {"operationType": "sale"}),
        ("depa, no perdón, casa en León", {"propertyType": "house"}),
        ("busco un estudio en renta", {"propertyType": "apartment", "desiredAmenities": None}),
        ("estudio en la UNAM y busco depa en Copilco", {"locationQuery": "Copilco", "desiredAmenities": None}),
        ("necesito un abogado para vender mi casa", {"serviceType": "legal", "operationType": "service_request"}),
        ("bodega para guardar herramienta", {"propertyType": "warehouse"}),
        ("casa, y me gustaría que fuera de 3 recámaras", {"bedrooms": 3}),
        ("casa de 2 recámaras, no, mejor de 3", {"bedrooms": 3}),
        ("mi cuñada insiste: depa con balcón, que me agarran las prisas", {"desiredAmenities": ["balcony"]}),
        ("depa sin vecinos con perros", {"hasPets": None, "petFriendlyRequired": None}),
        ("oficina privada en renta", {"desiredAmenities": None}),
        ("terreno de 10 de frente por 25 de fondo", {"landArea": 250}),
        ("casa con jardín de 50 m2", {"constructionArea": None, "landArea": None}),
        ("casa con cochera doble techada", {"parkingSpots": 2, "desiredAmenities": ["covered_parking"]}),
        ("depa renta mascotas sí", {"petFriendlyRequired": True, "hasPets": None}),
        ("depa en renta no muy caro en Puebla", {"locationQuery": "Puebla"}),
        ("bodgea en renat", {"propertyType": "warehouse", "operationType": "rent"}),
        ("casa con ventana y cuarzo", {"operationType": None, "bedrooms": None}),
    ],
)
def test_it_reads_each_value_from_the_words_that_give_it(text, expected):
    found = values(interpret(text))
    assert {param: found.get(param) for param in expected} == expected


@pytest.mark.parametrize(
    "name",
    [
        "Patios de la Estación",
        "Villa Jardín",
        "Ocho Cedros",
        "Casa Blanca",
        "La Bombilla",
        "cinco de febrero",
        "xcanatun",
    ],
)
def test_a_place_passes_through_whole_and_its_words_are_no_criteria(name):
    assert values(interpret(f"depa en {name}")) == {
        "entityType": "property",
        "propertyType": "apartment",
        "locationQuery": name,
    }


def test_a_misleading_name_needs_its_preposition():
    assert values(interpret("busco casas grandes en Puebla"))["propertyType"] == "house"


@pytest.mark.parametrize(
    ("text", "span"),
    [("🏡🔑 casa con alberca", (3, 7)), ("busco depa", (6, 10)), ("un ALMACE\u0301N", (3, 11))],
)
def test_a_span_counts_the_code_points_that_were_typed(text, span):
    assert tuple(interpret(text)["params"]["propertyType"]["source"]["span"].values()) == span


@pytest.mark.parametrize(
    ("text", "fragments"),
    [
        ("casa sin alberca ni jardín", [("sin alberca", NEGATION), ("ni jardín", NEGATION)]),
        ("depa sin aval", [("sin aval", UNSUPPORTED)]),
        ("casa, alberca no", [("alberca no", NEGATION)]),
        ("depa\nAmueblado: No", [("Amueblado: No", NEGATION)]),
        ("depa cerca del metro Tacubaya", [("cerca del metro Tacubaya", UNSUPPORTED)]),
        ("busco depa muy bonito", [("bonito", "UNKNOWN_TERM")]),
    ],
)
def test_what_no_param_can_hold_is_reported_and_never_read(text, fragments):
    result = interpret(text)
    assert unparsed(result) == fragments
    assert set(result["params"]) == {"entityType", "propertyType"}


def test_a_double_negation_is_a_wish():
    result = interpret("casa, no puede faltar alberca")
    assert (values(result)["desiredAmenities"], unparsed(result)) == (["pool"], [])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("casa, depa o terreno", ["house", "apartment", "land"]),
        ("casas y depas en renta", ["house", "apartment"]),
        ("depa en la Roma o la Condesa", ["Roma", "Condesa"]),
    ],
)
def test_alternatives_are_asked_about(text, options):
    result = interpret(text)
    assert result["status"] == "needs_clarification"
    assert [option["value"] for option in result["ambiguities"][0]["options"]] == options


def test_empty_text_is_unrecognized():
    assert interpret("")["status"] == "unrecognized"


def test_cheaper_with_no_figure_asks_for_the_budget():
    assert interpret("depa más barato")["missing"] == [{"param": "budgetMax", "control": "number"}]


@pytest.mark.parametrize(
    ("reversed_range", "in_order"),
    [
        ("de 5 a 3 millones", "de 3 a 5 millones"),
        ("entre 20 y 15 mil pesos al mes", "entre 15 y 20 mil pesos al mes"),
        ("de 2 millones a 900 mil", "de 900 mil a 2 millones"),
        ("de $20,000 a $15,000", "de $15,000 a $20,000"),
        ("de 120 a 90 m2", "de 90 a 120 m2"),
        ("de 4 a 2 recámaras", "de 2 a 4 recámaras"),
    ],
)
def test_a_range_reads_the_same_from_either_end(reversed_range, in_order):
    result = interpret(f"depa {reversed_range}")
    ordered = interpret(f"depa {in_order}")
    assert (values(result), unparsed(result)) == (values(ordered), unparsed(ordered))


def test_two_negations_make_a_wish():
    found = values(interpret("no quiero un depa sin elevador"))
    assert (found["propertyType"], found["desiredAmenities"]) == ("apartment", ["elevator"])


def test_a_second_limit_shares_the_multiplier_of_the_first():
    found = values(interpret("casa de más de 4 millones pero menos de 6"))
    assert (found["budgetMin"], found["budgetMax"]) == (4_000_000, 6_000_000)


@pytest.mark.parametrize("text", ["dibuja una casa con patio", "cuánto gana un notario", "una casa de chocolate"])
def test_a_noun_that_another_word_claims_is_not_sought(text):
    assert interpret(text)["status"] == "unrecognized"
