"""Refinements, the other intents, controls and context."""

import pytest

from tests.realestate.reading import changes, interpret, refine, values

ACTIVE = {
    "entityType": "property",
    "propertyType": "apartment",
    "operationType": "rent",
    "locationQuery": "Narvarte",
    "bedrooms": 2,
    "budgetMax": 18_000,
    "desiredAmenities": ["pool"],
}
ZONES = [{"label": "Roma Norte", "center": {"lat": 19.4, "lng": -99.2}, "radiusKm": 2}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mejor de 3 y con gimnasio", [("set", "desiredAmenities", ["pool", "gym"]), ("set", "bedrooms", 3)]),
        ("una recámara más", [("set", "bedrooms", 3)]),
        ("otro baño más", [("set", "bathrooms", 2)]),
        ("súbele a 20", [("set", "budgetMax", 20_000)]),
        ("súbele 2 mil", [("set", "budgetMax", 20_000)]),
        ("desde 25 mil", [("set", "budgetMin", 25_000), ("clear", "budgetMax", None)]),
        ("cambia la casa por un terreno", [("set", "propertyType", "land"), ("clear", "bedrooms", None)]),
        (
            "terraza en vez de alberca",
            [("set", "desiredAmenities", ["terrace"]), ("remove", "desiredAmenities", "pool")],
        ),
        ("en cualquier zona", [("clear", "locationQuery", None)]),
        ("¿y si mejor compro?", [("set", "operationType", "sale"), ("clear", "budgetMax", None)]),
    ],
)
def test_a_refinement_is_read_against_the_active_search(text, expected):
    assert changes(refine(text, **ACTIVE)) == expected


@pytest.mark.parametrize(("text", "param"), [("más barato", "budgetMax"), ("cámbiale la zona", "locationQuery")])
def test_a_change_with_no_value_is_asked_for(text, param):
    result = refine(text, **ACTIVE)
    assert ([missing["param"] for missing in result["missing"]], result["changes"]) == ([param], [])


@pytest.mark.parametrize(
    "text", ["no guardes la búsqueda", "ya no quiero que los asesores me manden opciones", "enciende el aire"]
)
def test_a_denied_or_foreign_request_proposes_nothing(text):
    result = interpret(text, activeSearch={"kind": "saved", "requirementId": "r1", "criteria": ACTIVE})
    assert (result["intent"], result["proposedAction"]) == (None, None)


@pytest.mark.parametrize(("text", "position"), [("ábreme el tercer depa", 3), ("el penúltimo", 5), ("info de la 2", 2)])
def test_a_result_is_opened_by_its_position(text, position):
    assert values(interpret(text, visibleResults={"count": 6})) == {"listingReference": {"position": position}}


@pytest.mark.parametrize(
    "text",
    ['sigue con el borrador "Casa Cholula"', "abre el chat que se llama Casa Cholula", "mi borrador Casa Cholula"],
)
def test_a_name_is_a_title_and_no_criterion(text):
    assert values(interpret(text)) == {"titleQuery": "Casa Cholula"}


def test_a_control_settles_an_ambiguity_and_beats_the_text():
    result = interpret(
        "casa o depa de 9 mil", selections=[("choice", "propertyType", "house"), ("number", "budgetMax", 7000)]
    )
    assert result["status"] == "recognized"
    assert values(result) == {"entityType": "property", "propertyType": "house", "budgetMax": 7000}


def test_a_picker_supplies_the_id_that_was_missing():
    assert interpret("continuar borrador")["missing"] == [{"param": "listingId", "control": "listing_picker"}]
    answered = interpret("continuar borrador", selections=[("listing_picker", "listingId", "l1")])
    assert answered["proposedAction"]["type"] == "publish_wizard.continue"


@pytest.mark.parametrize(
    ("text", "defaults", "resolution"),
    [
        ("casa en León", ("current", "profile"), "explicit"),
        ("casa", ("current", "profile"), "current_location"),
        ("casa", ("profile",), "profile"),
        ("casa", (), "unresolved"),
    ],
)
def test_the_place_follows_its_precedence(text, defaults, resolution):
    known = {"current": {"consent": "granted", "searchZones": ZONES}, "profile": {"locationQuery": "Puebla"}}
    result = interpret(text, locationDefaults={name: known[name] for name in defaults})
    assert result["location"]["resolution"] == resolution


def test_a_profile_with_no_zones_gives_no_place():
    assert (
        interpret("casa", locationDefaults={"profile": {"searchZones": []}})["location"]["resolution"] == "unresolved"
    )


def test_a_selection_counts_where_the_text_says_nothing():
    active = {"kind": "temporary", "criteria": ACTIVE}
    result = interpret("mejor por aquí", activeSearch=active, selections=[("place_search", "searchZones", ZONES)])
    assert changes(result) == [("set", "searchZones", ZONES)]


def test_selected_bounds_that_cross_are_asked_for_again():
    result = interpret("casa", selections=[("number", "budgetMin", 9), ("number", "budgetMax", 5)])
    assert result["missing"] == [{"param": "budgetMin", "control": "number"}]


def test_a_new_search_leaves_the_active_one_alone():
    result = refine("búsqueda nueva de casa", **ACTIVE)
    assert (result["intent"], values(result)["propertyType"]) == ("discover.search", "house")


@pytest.mark.parametrize("text", ["muéstrame coincidencias", "llévame al muro"])
def test_the_verb_of_a_request_is_not_left_over(text):
    assert "unparsed" not in interpret(text)


@pytest.mark.parametrize("text", ["que sea depa", "con alberca", "sin gimnasio", "hasta 18 mil", "refinar búsqueda"])
def test_a_refinement_that_changes_nothing_proposes_nothing(text):
    saved = {"kind": "saved", "requirementId": "r1", "criteria": ACTIVE}
    assert interpret(text, activeSearch=saved)["proposedAction"] is None
    assert interpret(f"{text}, de 3 recámaras", activeSearch=saved)["proposedAction"]["type"] == "requirement.refine"


def test_a_move_between_two_figures_is_no_range():
    assert changes(refine("bájale de 18 a 15 mil", **ACTIVE)) == [("set", "budgetMax", 15_000)]


@pytest.mark.parametrize(
    ("ours", "foreign"),
    [
        ("guarda estos filtros", "guarda estas fotos"),
        ("muestra la actividad de mi cuenta", "muestra la actividad del volcán"),
        ("ver el muro", "ver el muro de mi hermana"),
        ("quién preguntó por mi casa", "quién preguntó por mi hermana"),
        ("cómo funciona la búsqueda", "cómo funciona un elevador"),
        ("ayúdame a usar la página", "ayúdame a escoger una corbata"),
    ],
)
def test_a_request_is_the_portals_only_if_its_object_is(ours, foreign):
    assert (interpret(ours)["status"], interpret(foreign)["status"]) == ("recognized", "unrecognized")


@pytest.mark.parametrize(
    ("ours", "foreign"),
    [
        ("con jardín", "poda el jardín"),
        ("ponle aire", "pon el aire"),
        ("mejor una casa", "ya voy a casa"),
        ("con un baño", "busco una bata de baño"),
        ("qué tal en Toluca", "cuándo amanece en Toluca"),
        ("quiero comprar", "quiero comprar una moto"),
        ("hasta 22 mil", "déjale 30 pesos al mesero"),
        ("de 3", "despiértame a las 3"),
        ("adoptamos un perro", "baña al perro"),
        ("que tenga gimnasio", "busca un gimnasio"),
        ("que acepten Infonavit", "espera diez minutos"),
    ],
)
def test_a_criterion_changes_the_search_only_where_it_is_wished_for(ours, foreign):
    assert (refine(ours, **ACTIVE)["intent"], refine(foreign, **ACTIVE)["intent"]) == ("discover.refine", None)


@pytest.mark.parametrize(
    ("ours", "foreign"),
    [
        ("la última de la lista", "la última de Shakira"),
        ("la dirección del primero", "rebobina la primera"),
        ("abre el segundo", "abre la segunda ventana"),
        ("el de hasta arriba", "el 3 de mayo"),
    ],
)
def test_a_position_is_a_result_only_if_nothing_else_is_ranked(ours, foreign):
    intents = [interpret(text, visibleResults={"count": 6})["intent"] for text in (ours, foreign)]
    assert intents == ["listing.inspect", None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("una recámara menos", [("set", "bedrooms", 1)]),
        ("descarta los que no tengan cochera", [("set", "parkingSpots", 1)]),
        ("qué opciones hay con terraza", [("set", "desiredAmenities", ["pool", "terrace"])]),
    ],
)
def test_a_roundabout_refinement_is_read(text, expected):
    assert changes(refine(text, **ACTIVE)) == expected


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("necesito vender mi depa en Puebla", "publish.start_offer"),
        ("ocupamos publicar un local en renta", "publish.start_offer"),
        ("necesito rentar un depa en Puebla", "discover.search"),
        ("busco local para vender tacos", "discover.search"),
    ],
)
def test_to_need_to_sell_is_an_offer(text, intent):
    assert interpret(text)["intent"] == intent
