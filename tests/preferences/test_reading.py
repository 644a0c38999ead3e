"""What is read, beyond what the corpus scorer sees."""

import unicodedata
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading import read_wishes
from voice.preferences.wishes import Stance

LEXICON = starter_lexicon(Domain.REFORMA)


def read(text, tipo="integral", lexicon=LEXICON):
    return read_wishes(text, TipoReforma(tipo), lexicon)


def values(wishes, stance=Stance.WANTED):
    return [wish.value for wish in wishes if wish.stance is stance]


def in_rooms(wishes):
    return [(wish.value, wish.room) if wish.room else wish.value for wish in wishes]


def words(sources):
    return [source.matched for source in sources]


@pytest.mark.parametrize(
    "text",
    [
        "no quiero gastar mucho en la isla",
        "No puede faltar la isla",
        "no concibo la cocina sin isla",
        "sin isla no hay cocina",
        "una isla no muy grande",
        "no solo isla",
        "ni loca me quedo sin isla",
        "no quiero más que una isla",
        "isla no bueno sí ponla",
        "vi una isla en pinterest y me enamoré",
    ],
)
def test_a_negation_nearby_does_not_refuse_a_wish(text):
    assert values(read(text).elements) == ["isla_cocina"]


@pytest.mark.parametrize(
    "text",
    [
        "isla no",
        "sin isla",
        "quita la isla",
        "Ya tenemos isla",
        "la isla se queda",
        "quería isla, bueno no",
        "La isla la hemos descartado",
        "quiero de todo menos isla",
        "Isla, ¿para qué?",
        "no es necesario poner isla",
        "la isla la monto yo",
    ],
)
def test_what_is_refused_there_already_or_kept_is_discarded(text):
    assert values(read(text).elements, Stance.DISCARDED) == ["isla_cocina"]


@pytest.mark.parametrize(
    "text",
    ["no sé si isla", "una isla, si cabe", "Si llega el dinero, una isla", "igual ponemos isla", "la isla ya veremos"],
)
def test_a_doubt_is_neither_wish_nor_refusal(text):
    assert values(read(text).elements, Stance.DOUBTED) == ["isla_cocina"]


@pytest.mark.parametrize(
    "text",
    [
        "mi cuñada tiene isla",
        "Al principio pensamos en una isla",
        "La isla se nos atraganta un poco",
        "la ventana da al patio",
        "fumo como una chimenea",
        "la campaña de verano",
        "Vivo en la calle Chimenea",
    ],
)
def test_to_speak_of_a_thing_is_not_to_ask_for_it(text):
    assert values(read(text).elements) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("ventanas nuevas", None),
        ("una ventana", 1),
        ("un par de ventanas", 2),
        ("cambiar las ventanas, que son ocho", 8),
        ("cuatro ventanas, perdón, seis", 6),
        ("Hay seis ventanas pero solo cambiamos cuatro", 4),
        ("2 ventanas en el salón y 3 en los dormitorios", 5),
        ("una ventana de dos hojas", 1),
    ],
)
def test_the_count_is_the_last_one_said_of_the_thing(text, count):
    assert [wish.count for wish in read(text).elements] == [count]


@pytest.mark.parametrize(
    ("text", "laid"),
    [
        ("encimera de madera y suelo de microcemento", ["encimera.madera", "suelo.microcemento"]),
        ("porcelánico imitación madera", ["suelo.porcelanico"]),
        ("microcemento en suelo y paredes", ["suelo.microcemento", "pared.microcemento"]),
        ("El suelo de mármol y las paredes de gres", ["suelo.marmol", "pared.azulejo"]),
        ("cambiar la moqueta por madera", ["suelo.madera"]),
        ("Suelo laminado, perdón, vinílico", ["suelo.vinilico"]),
        ("puertas de roble y una mesa de mármol", []),
        ("el suelo es de mármol", []),
    ],
)
def test_a_material_goes_to_the_surface_that_it_is_said_of(text, laid):
    assert [f"{m.surface}.{m.value}" for m in read(text).materials if m.stance is Stance.WANTED] == laid


@pytest.mark.parametrize(
    ("text", "only"),
    [
        ("solo quiero pintar", ["pintura"]),
        ("pintar y nada más", ["pintura"]),
        ("en el salón solo pintar", [("pintura", "salon")]),
        ("solo cambiar la bañera por un plato de ducha", ["plato_ducha"]),
        ("Solo cambiar el suelo. Ah, y una puerta corredera", ["suelo", "puerta_corredera"]),
        ("solo quiero un toldo", ["por_valorar"]),
        ("solo la cocina y el baño", [("todo", "cocina"), ("todo", "bano")]),
        ("no solo pintar", []),
        ("Sin bidé ni bañera, solo un plato de ducha", []),
        ("azulejo solo en la ducha", []),
    ],
)
def test_a_job_can_be_limited(text, only):
    assert in_rooms(read(text).only) == only


@pytest.mark.parametrize(
    ("text", "without"),
    [
        ("el suelo se queda", ["suelo"]),
        ("el parquet no se toca", ["suelo"]),
        ("no hace falta pintar", ["pintura"]),
        ("no hay que tocar la fontanería ni la electricidad", ["fontaneria", "electricidad"]),
        ("el inodoro se queda y el lavabo también", ["inodoro", "lavabo"]),
        ("La cocina no se toca", [("todo", "cocina")]),
        ("Reformar todo menos la cocina", [("todo", "cocina")]),
        ("La cocina ya está reformada", [("todo", "cocina")]),
        ("La cocina se queda donde está", []),
        ("Quiero arreglar el baño", []),
        ("suelo de madera no", []),
    ],
)
def test_works_and_rooms_can_be_left_out(text, without):
    assert in_rooms(read(text).without) == without


def test_the_only_room_of_a_job_is_never_left_out():
    assert read("La cocina se queda como está", "cocina").without == ()


def test_a_work_can_be_asked_for_by_name():
    assert in_rooms(read("cambiar también el suelo, y al final sí queremos pintar").works) == ["suelo", "pintura"]


def test_a_wish_goes_to_the_rooms_that_it_is_said_of():
    materials = read("parquet en el salón y los dormitorios, y en el baño gres").materials
    assert in_rooms(materials) == [("madera", "salon"), ("madera", "dormitorio"), ("ceramico", "bano")]
    (aire,) = read("aire en el salón y en los dormitorios").elements
    assert (aire.rooms, aire.each_room) == (("salon", "dormitorio"), True)


def test_a_size_belongs_to_its_room():
    wishes = read("El baño tiene 4 m2 y la cocina 12")
    assert wishes.m2 is None
    assert [(area.room, area.value) for area in wishes.areas] == [("bano", 4), ("cocina", 12)]
    assert read("vivo en un piso de 90 m2 y la cocina es de 3x3,5", "cocina").m2.value == Decimal("10.5")


@pytest.mark.parametrize(
    ("text", "euros"),
    [
        ("encimera de 3m, tope 6.000 €", 6000),
        ("Entre 10 y 12 mil euros", 12000),
        ("Otra empresa me pidió 20.000 euros, y yo no quiero pasar de 14.000", 14000),
        ("una campana de unos 400 euros", None),
        ("el piso es de 1975", None),
    ],
)
def test_the_target_is_the_amount_called_a_budget(text, euros):
    wishes = read(text, "cocina")
    assert (wishes.target and wishes.target.value / 100, wishes.m2) == (euros, None)


@pytest.mark.parametrize(
    ("text", "urgencia"),
    [
        ("en tres semanas", "alta"),
        ("dentro de mes y medio", "media"),
        ("no nos corre prisa", "baja"),
        ("hace dos meses", None),
    ],
)
def test_urgency_comes_from_words_and_lengths_of_time(text, urgencia):
    stated = read(text).urgencia
    assert (stated and stated.value) == urgencia


def test_finishes_conditions_and_walls_are_read():
    wishes = read("Parquet en espiga y tirar dos tabiques. Es un cuarto sin ascensor")
    assert [(wish.value, wish.surface) for wish in wishes.finishes] == [("espiga", "suelo")]
    assert values(wishes.conditions) == ["sin_ascensor"]
    assert [(wish.value, wish.count) for wish in wishes.structural] == [("tabique", 2)]


@pytest.mark.parametrize(
    ("text", "unpriced"),
    [
        ("Quiero una pecera empotrada y un toldo", ["una pecera empotrada", "un toldo"]),
        ("Suelo laminado, una isla y dos zumbelas", ["dos zumbelas"]),
        ("acuchillar el parquet", ["acuchillar el parquet"]),
        ("no quiero toldo", []),
        ("Tengo un perro y quiero un cambio, un presupuesto y una preciosa isla", []),
    ],
)
def test_a_wish_that_no_entry_names_is_cited(text, unpriced):
    assert words(read(text).unpriced) == unpriced


def test_unknown_words_are_those_worth_teaching():
    assert words(read("Pues mi marido trabaja mucho y queremos encimera de krion, estilo wabisabi").unknown) == [
        "krion",
        "wabisabi",
    ]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        (unicodedata.normalize("NFD", "🏡 suelo de MÁRMOL"), unicodedata.normalize("NFD", "MÁRMOL")),
        ("suelo por selánico gris", "por selánico"),
        ("pues… una manpara", "manpara"),
        ("y el váter de los que van colgados, claro", "váter de los que van colgados"),
    ],
)
def test_a_span_is_exactly_the_customers_words(text, span):
    wishes = read(text)
    assert words(wish.source for wish in (*wishes.elements, *wishes.materials)) == [span]


def test_a_firms_own_entries_just_work():
    taught = [
        Entry("elemento", "toldo", "toldo"),
        Entry("material", "krion", "krion"),
        Entry("ignorar", "ignorar", "isla de Arosa"),
    ]
    lexicon = Lexicon.of([*LEXICON.entries, *taught])
    wishes = read("En una isla de Arosa: dos toldos y encimera de Krion", lexicon=lexicon)
    assert [(wish.value, wish.count, wish.source.rule) for wish in wishes.elements] == [("toldo", 2, taught[0].rule)]
    assert [(wish.value, wish.surface) for wish in wishes.materials] == [("krion", "encimera")]
    assert wishes.unpriced == ()


PHRASES = sorted({entry.phrase for entry in LEXICON.entries})
PIECES = (
    st.sampled_from(PHRASES)
    | st.sampled_from(["no", "y", ",", ".", "de", "la", "3", "x", "m2", "€"])
    | st.text(max_size=4)
)


@given(st.lists(PIECES, max_size=40), st.sampled_from(TipoReforma))
def test_any_text_is_read_and_every_span_is_its_own_words(pieces, tipo):
    text = " ".join(pieces)
    wishes = read_wishes(text, tipo, LEXICON)
    cited = [*wishes.elements, *wishes.materials, *wishes.styles, *wishes.structural, *wishes.only, *wishes.without]
    for source in (*(wish.source for wish in cited), *wishes.unpriced, *wishes.unknown):
        assert source.matched == text[source.start : source.end] != ""
