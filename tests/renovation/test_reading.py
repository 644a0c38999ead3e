"""What is read, beyond what the corpus scorer sees."""

import unicodedata
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.renovation.brief import Place
from plano.budget.vocabulary import TipoReforma
from tests.renovation.briefs import (
    DISCARDED,
    DOUBTED,
    LEXICON,
    WANTED,
    count_of,
    jobs,
    laid,
    placed,
    read,
    words,
    works,
)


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
    assert works(read(text)) == ["isla_cocina"]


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
    assert works(read(text), DISCARDED) == ["isla_cocina"]


@pytest.mark.parametrize(
    "text",
    ["no sé si isla", "una isla, si cabe", "Si llega el dinero, una isla", "igual ponemos isla", "la isla ya veremos"],
)
def test_a_doubt_is_neither_wish_nor_refusal(text):
    assert works(read(text), DOUBTED) == ["isla_cocina"]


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
    assert works(read(text)) == []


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
    assert count_of(read(text)) == count


@pytest.mark.parametrize(
    ("text", "materials"),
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
def test_a_material_goes_to_the_surface_that_it_is_said_of(text, materials):
    assert laid(read(text)) == materials


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("solo quiero pintar", ["pintar"]),
        ("pintar y nada más", ["pintar"]),
        ("en el salón solo pintar", [("pintar", "salon")]),
        ("solo cambiar la bañera por un plato de ducha", ["banera_por_ducha"]),
        ("Solo cambiar el suelo. Ah, y una puerta corredera", ["suelo", "puerta_corredera"]),
        ("solo quiero un toldo", ["toldo"]),
        ("solo la cocina y el baño", [("reforma_cocina", "cocina"), ("reforma_bano", "bano")]),
    ],
)
def test_a_job_can_be_limited(text, asked):
    brief = read(text)
    assert (brief.whole, placed(brief.actuaciones)) == (False, asked)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("el suelo se queda", ["suelo"]),
        ("el parquet no se toca", ["suelo"]),
        ("no hace falta pintar", ["pintar"]),
        ("no hay que tocar la fontanería ni la electricidad", ["fontaneria", "instalacion_electrica"]),
        ("el inodoro se queda y el lavabo también", ["inodoro", "lavabo"]),
        ("La cocina no se toca", [("reforma_cocina", "cocina")]),
        ("Reformar todo menos la cocina", [("reforma_cocina", "cocina")]),
        ("La cocina ya está reformada", [("reforma_cocina", "cocina")]),
        ("Quiero arreglar el baño", []),
        ("suelo de madera no", []),
    ],
)
def test_works_and_rooms_can_be_left_out(text, left_out):
    assert placed(read(text).actuaciones, DISCARDED) == left_out


def test_a_room_that_stays_where_it_is_is_not_left_out():
    assert "reforma_cocina" not in jobs(read("La cocina se queda donde está"), DISCARDED)


def test_a_work_can_be_asked_for_by_name():
    assert jobs(read("cambiar también el suelo, y al final sí queremos pintar")) == ["suelo", "pintar"]


def test_a_wish_goes_to_the_rooms_that_it_is_said_of():
    materials = read("parquet en el salón y los dormitorios, y en el baño gres").materials
    assert placed(materials) == [("madera", "salon"), ("madera", "dormitorio"), ("ceramico", "bano")]
    (aire,) = read("aire en el salón y en los dormitorios").actuaciones
    assert aire.places == (Place(TipoReforma.SALON), Place(TipoReforma.DORMITORIO, None))


def test_a_size_belongs_to_its_room():
    brief = read("El baño tiene 4 m2 y la cocina 12")
    assert brief.m2 is None
    assert [(room.place.tipo, room.m2.value) for room in brief.rooms] == [("bano", 4), ("cocina", 12)]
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
    brief = read(text, "cocina")
    assert (brief.target and brief.target.value / 100, brief.m2) == (euros, None)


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
    brief = read("Parquet en espiga y tirar dos tabiques. Es un cuarto sin ascensor")
    assert [(wish.value, wish.surface) for wish in brief.finishes] == [("espiga", "suelo")]
    assert placed(brief.conditions) == ["sin_ascensor"]
    (walls,) = (job for job in brief.actuaciones if job.key == "tirar_tabique")
    assert (walls.stance, walls.quantity.value, walls.counted) == (WANTED, 2, True)


@pytest.mark.parametrize(
    ("text", "unpriced"),
    [
        ("Quiero una pecera empotrada y un toldo", ["una pecera empotrada"]),
        ("Suelo laminado, una isla y dos zumbelas", ["dos zumbelas"]),
        ("acuchillar el parquet", []),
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
        ("y el váter de los que van colgados, claro", "váter"),
    ],
)
def test_a_span_is_exactly_the_customers_words(text, span):
    brief = read(text)
    assert words(wish.source for wish in brief.materials or brief.actuaciones) == [span]


def test_a_firms_own_entries_just_work():
    taught = [
        Entry("elemento", "toldo", "toldo"),
        Entry("material", "krion", "krion"),
        Entry("ignorar", "ignorar", "isla de Arosa"),
    ]
    lexicon = Lexicon.of([*LEXICON.entries, *taught])
    brief = read("En una isla de Arosa: dos toldos y encimera de Krion", lexicon=lexicon)
    assert [(job.key, job.quantity.value, job.source.rule) for job in brief.actuaciones[:1]] == [
        ("toldo", 2, taught[0].rule)
    ]
    assert [(wish.value, wish.surface) for wish in brief.materials] == [("krion", "encimera")]
    assert brief.unpriced == ()


PHRASES = sorted({entry.phrase for entry in LEXICON.entries})
PIECES = (
    st.sampled_from(PHRASES)
    | st.sampled_from(["no", "y", ",", ".", "de", "la", "3", "x", "m2", "€"])
    | st.text(max_size=4)
)


@given(st.lists(PIECES, max_size=40), st.sampled_from(TipoReforma))
def test_any_text_is_read_and_every_span_is_its_own_words(pieces, tipo):
    text = " ".join(pieces)
    brief = read(text, tipo)
    cited = [*brief.actuaciones, *brief.materials, *brief.styles, *brief.rooms]
    for source in (*(wish.source for wish in cited), *brief.unpriced, *brief.unknown):
        assert source.matched == text[source.start : source.end] != ""
