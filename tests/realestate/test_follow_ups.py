"""What a turn changes in the active search, kind by kind. None stands for a criterion that is taken out."""

import pytest

from interpretation.realestate.grounding.claims import check_grounding
from tests.corpus.conversations import criteria_after
from tests.realestate.reading import LEXICON, interpret, refine, values

FLAT = {
    "entityType": "property",
    "propertyType": "apartment",
    "operationType": "rent",
    "locationQuery": "Narvarte",
    "bedrooms": 2,
    "petFriendlyRequired": True,
    "budgetMax": 15_000,
}
HOUSE = {
    "entityType": "property",
    "propertyType": "house",
    "operationType": "sale",
    "bedrooms": 3,
    "parkingSpots": 2,
    "constructionArea": 150,
    "desiredAmenities": ["pool", "garden"],
    "budgetMax": 3_000_000,
}
LAND = {"entityType": "property", "propertyType": "land", "operationType": "auction", "landArea": 300}

TURNS = {
    "a complaint only explains another change": [
        (FLAT, "está carísimo todo, vámonos a la Anzures", {"locationQuery": "Anzures"}),
        (FLAT, "dicen que la Escandón es más barata, checa ahí", {"locationQuery": "Escandón"}),
        (HOUSE, "no me alcanza, mejor en renta", {"operationType": "rent", "budgetMax": None}),
    ],
    "a forbidden criterion is withdrawn": [
        (FLAT, "ya no pongas límite de precio", {"budgetMax": None}),
        (FLAT, "cueste lo que cueste", {"budgetMax": None}),
        (HOUSE, "no me pongas alberca", {"desiredAmenities": ["garden"]}),
        (HOUSE, "la alberca da mucha lata, mejor sin", {"desiredAmenities": ["garden"]}),
        (HOUSE, "deja solo el jardín", {"desiredAmenities": ["garden"]}),
        (FLAT, "quita lo de mascotas, el perro se queda con mi ex", {"petFriendlyRequired": None}),
    ],
    "a word for a type names a room": [
        (FLAT, "hago home office, necesito un estudio", {"desiredAmenities": ["study"]}),
        (FLAT, "necesito una bodega para mis cosas", {"desiredAmenities": ["storage_room"]}),
    ],
    "an amenity is corrected": [
        (FLAT, "con balcón, digo, con terraza", {"desiredAmenities": ["terrace"]}),
        (FLAT, "con terraza o roof garden, bueno, con terraza", {"desiredAmenities": ["terrace"]}),
        (FLAT, "con balcón y elevador, perdón, sin balcón", {"desiredAmenities": ["elevator"]}),
    ],
    "describing a room does not recount them": [
        (HOUSE, "con cochera", {}),
        (HOUSE, "que tenga una recámara abajo", {}),
        (HOUSE, "con cochera techada", {"desiredAmenities": ["pool", "garden", "covered_parking"]}),
    ],
    "a figure leaves its noun or its value unsaid": [
        (FLAT, "3 recámaras cada una con su baño", {"bedrooms": 3, "bathrooms": 3}),
        (FLAT, "cada recámara con su baño", {"bathrooms": 2}),
        (FLAT, "con una está bien", {"bedrooms": 1}),
        (HOUSE, "con uno me conformo", {"parkingSpots": 1}),
        (HOUSE, "diez metros más", {"constructionArea": 160}),
        (LAND, "más grande, de 500", {"landArea": 500}),
        (FLAT, "son mensuales", {"budgetPeriodicity": "month"}),
    ],
    "remarks, plans and doubts change nothing": [
        (FLAT, "me gustó el de la terraza", {}),
        (FLAT, "el de 14 mil se ve bien", {}),
        (FLAT, "¿ese tiene balcón?", {}),
        (FLAT, "¿es segura la Doctores?", {}),
        (FLAT, "somos cuatro", {}),
        (LAND, "son seguros los remates?", {}),
        (HOUSE, "lo quiero para Airbnb", {}),
        (HOUSE, "la quiero para rentarla después", {}),
        (LAND, "es para construir mi casa", {}),
        (LAND, "que tenga servicios", {}),
        (LAND, "quiero comprar de contado", {}),
    ],
    "a negation does not reach the command after it": [
        (FLAT, "no pues súbele a 18", {"budgetMax": 18_000}),
        (FLAT, "no me gustaron busca en Tlalpan", {"locationQuery": "Tlalpan"}),
    ],
    "a figure that is recalled, or counts something else, is not the new one": [
        (FLAT, "dije 15 pero son 13", {"budgetMax": 13_000}),
        (FLAT, "enséñame tres más", {}),
        (FLAT, "agrega un baño, mínimo 2 baños", {"bathrooms": 2}),
        (HOUSE, "entre los dos juntamos 4 millones", {"budgetMax": 4_000_000}),
        (HOUSE, "quita la alberca, ya tengo uno", {"desiredAmenities": ["garden"]}),
    ],
    "a wish is polite, or someone else's": [
        (FLAT, "Preferiría la zona de Coyoacán", {"locationQuery": "Coyoacán"}),
        (FLAT, "Requiero que se encuentre amueblado", {"desiredAmenities": ["furnished"]}),
        (HOUSE, "Auméntele medio millón", {"budgetMax": 3_500_000}),
        (HOUSE, "mi esposo dice que hasta 4", {"budgetMax": 4_000_000}),
    ],
    "what follows a wish is its reason": [
        (FLAT, "con elevador por los pacientes", {"desiredAmenities": ["elevator"]}),
        (FLAT, "con patio para tender la ropa", {"desiredAmenities": ["patio"]}),
        (FLAT, "hace mucho calor, con aire", {"desiredAmenities": ["air_conditioning"]}),
    ],
}


@pytest.mark.parametrize(
    ("active", "text", "changed"),
    [pytest.param(*turn, id=f"{kind}: {turn[1]}") for kind, turns in TURNS.items() for turn in turns],
)
def test_a_turn_changes_what_it_asks_for_and_no_more(active, text, changed):
    result = refine(text, **active)
    wanted = {name: value for name, value in (active | changed).items() if value is not None}
    assert criteria_after(result, active) == wanted
    assert check_grounding(result, LEXICON) == []


@pytest.mark.parametrize("text", ["puedo pagar un poco más", "algo de menos presupuesto", "uy no, carísimos"])
def test_a_move_of_the_budget_with_no_figure_asks_for_one(text):
    assert refine(text, **FLAT)["missing"] == [{"param": "budgetMax", "control": "number"}]


@pytest.mark.parametrize("story", ["me cambian de trabajo a Saltillo y", "conseguí trabajo en Saltillo,"])
def test_where_the_speaker_is_moving_to_is_the_place(story):
    assert values(interpret(f"{story} necesito rentar casa"))["locationQuery"] == "Saltillo"


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [
        ("busco casa ecológica", True),
        ("busca una casita para el árbol de navidad", False),
        ("quiero un departamento de juguete", False),
        ("necesito un fotógrafo para mi boda", False),
        ("quiero comprar mi primera casa", True),
        ("planos de casas", False),
        ("qué artesanías venden en Pátzcuaro", False),
        ("se me olvidó nuestro aniversario, ayuda", False),
        ("publica en mi muro feliz año", False),
    ],
)
def test_one_word_of_the_trade_must_be_all_that_its_clause_is_about(text, is_taken):
    assert (interpret(text)["status"] == "recognized") is is_taken
