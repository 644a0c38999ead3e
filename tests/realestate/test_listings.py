import pytest

from tests.realestate.reading import interpret, values

BLURB = (
    " Lista para escriturar, con muy buena luz, techos altos y pisos de madera, a unos pasos de todo lo que te gusta."
)


@pytest.mark.parametrize(
    "rooms",
    [
        "3r/2.5b/2e",
        "Recámaras: 3\nBaños: 2\n½ baño\ncochera para 2 autos",
        "Recámaras 3 Baños 2 Medios baños 1 Estacionamientos 2",
        "\n3\nRecámaras\n2.5\nBaños\n2\nEstacionamientos",
        "- 3 Recámaras. - 2. 5 Baños. - 2 Cajones de estacionamiento.",
        "con cochera doble, tres amplias recámaras y dos baños y medio",
        "Planta baja: cochera para dos autos, medio baño, recámara con baño. Planta alta: 2 recámaras, baño completo.",
        "Cochera para 2. Medio baño. Recámara principal con baño, 2 recámaras secundarias que comparten baño completo.",
    ],
)
def test_rooms_are_read_however_a_listing_sets_them_out(rooms):
    found = values(interpret(f"Casa en venta\n{BLURB}\n{rooms}"))
    assert [found.get(name) for name in ("bedrooms", "bathrooms", "halfBathrooms", "parkingSpots")] == [3, 2, 1, 2]


def test_the_headline_wins_over_what_is_named_further_down():
    found = values(
        interpret(f"Depa en renta en Narvarte\n{BLURB} El edificio tiene bodega. Ideal para Airbnb en Roma.")
    )
    assert (found["propertyType"], found["operationType"], found["locationQuery"]) == ("apartment", "rent", "Narvarte")
    assert found["desiredAmenities"] == ["storage_room"]


@pytest.mark.parametrize("areas", ["Terreno: 200 m2 Construcción: 150 m2", "T: 200 m2 C: 150 m2", "150 m2c 200 m2t"])
def test_each_area_goes_to_its_own_label(areas):
    found = values(interpret(f"Casa en venta {areas}"))
    assert (found["landArea"], found["constructionArea"]) == (200, 150)


@pytest.mark.parametrize("price", ["$2’900,000", "$2, 900, 000", "Aparta con $20,000. Precio: 2,900,000"])
def test_the_price_is_told_from_fees_codes_and_telephones(price):
    result = interpret(
        f"Se vende casa en León, 3 recámaras, 2 baños.{BLURB} Mantenimiento: $1,500. {price}. Tel. 477 123 4567"
    )
    assert (result["intent"], values(result)["priceAmount"]) == ("publish.start_offer", 2_900_000)


def rooms_of(text):
    found = values(interpret(f"Casa en venta con jardín y terraza\n{BLURB}\n{text}"))
    return tuple(found.get(name) for name in ("bedrooms", "bathrooms", "parkingSpots"))


@pytest.mark.parametrize(
    ("text", "bedrooms", "bathrooms"),
    [
        ("Son 3 recámaras, cada una con su baño.", 3, 3),
        ("Son 3 recámaras, dos en planta alta y una junto al jardín, cada una con su propio baño.", 3, 3),
        ("Dos recámaras, cada recámara con baño.", 2, 2),
        ("Ofrece 4 recámaras con vestidor y baño, la principal con baño y tina.", 4, 4),
        ("Ofrece 4 recámaras, 2 con baño, y un baño en el pasillo.", 4, 3),
        ("Arriba hay 2 recámaras con balcón y baño compartido.", 2, 1),
        ("Recámara principal con baño y 2 recámaras secundarias con baño.", 3, 3),
        ("Recámara 1: baño. Recámara 2: balcón. Recámara 3: clóset.", 3, 1),
        ("Nivel 1: recámara de visitas, baño. Nivel 2, dos recámaras con baño.", 3, 3),
        ("Recámara en planta baja con baño. Planta alta: 2 recámaras con baño.", 3, 3),
        ("Recámara principal, recámara secundaria y un ático que podría ser otra recámara.", 2, None),
        ("1 recámara, 1 baño. La recámara principal da al parque.", 1, 1),
        ("Tiene 2 recámaras con baño y cuarto de servicio con su propio baño.", 2, 2),
        ("Superficie 140 m23 recámarasSala amplia2 bañosPatio", 3, 2),
    ],
)
def test_rooms_with_no_total_are_added_up(text, bedrooms, bathrooms):
    assert rooms_of(text)[:2] == (bedrooms, bathrooms)


def test_half_bathrooms_are_counted_by_the_bedrooms_that_have_one():
    assert (
        values(interpret(f"Casa en venta con jardín\n{BLURB} Son 3 recámaras, 2 con medio baño."))["halfBathrooms"] == 2
    )


def test_a_count_that_a_listing_does_not_give_is_left_out():
    assert rooms_of("Son 4 recámaras, la principal con baño, y amplia cochera.") == (4, None, None)


def test_the_most_cars_that_fit_are_a_listings_parking():
    assert rooms_of("Son 4 recámaras, 3 baños y cochera para hasta 4 autos.") == (4, 3, 4)


def test_what_a_buyer_could_do_with_it_is_not_the_operation():
    text = f"Terreno en Tepic de 900 m2, con cisterna y jardín\n{BLURB * 2} Muy bueno para rentar."
    assert "operationType" not in values(interpret(text))
