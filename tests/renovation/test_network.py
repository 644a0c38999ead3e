"""The one trained step: what it was trained against, and what must hold of any weights."""

import pytest

from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.renovation.network import trained_network
from interpretation.renovation.training.examples import trained_against, training_texts
from interpretation.text.folding import fold
from tests.corpus.__main__ import CORPUS
from tests.corpus.score import load
from tests.renovation.briefs import DISCARDED, DOUBTED, LEXICON, WANTED, jobs, laid, misread, read, stances

TAUGHT = Lexicon.of([*LEXICON.entries, Entry("elemento", "sauna_propia", "sauna finlandesa")])
THINGS = [
    "isla", "electrodomésticos", "campana", "mampara", "bañera", "bidé", "espejo led", "suelo radiante", "caldera",
    "aire acondicionado", "radiadores", "chimenea", "falso techo", "vestidor", "puerta de entrada", "ventanas",
]  # fmt: skip
PLAIN = {
    "{}": WANTED,
    "con {}": WANTED,
    "sin {}": DISCARDED,
    "Suelo laminado, {}, pintar las paredes": WANTED,
    "vinoteca, hornacina, despensa, {} y domótica": WANTED,
    "Reforma integral de 80 m2 con {}, calidad media": WANTED,
    "Quiero {} pero no quiero mármol ni tirar tabiques": WANTED,
    "No quiero mármol en el suelo, pero sí {}": WANTED,
    "No quiero quedarme sin {}, y el suelo de madera": WANTED,
    "Encimera de cuarzo y suelo de gres. No quiero {}.": DISCARDED,
    "Ya tenemos {}. Queremos pintar y poner parquet.": DISCARDED,
    "Quería {}, bueno no, mejor suelo de parquet": DISCARDED,
    "quería mármol, bueno no, mejor {}": WANTED,
    "{} y no hace falta pintar": WANTED,
    "Hay que poner {}, pero no hace falta vinoteca": WANTED,
    "Suelo de gres y, si llega el presupuesto, {}": DOUBTED,
}
MISREAD = {"{} y no hace falta pintar"}


def test_the_weights_were_trained_against_todays_grammar_and_texts():
    """If not, train again: docs/reading.md says how."""
    assert trained_network().record["against"] == trained_against()


def test_no_scored_text_is_trained_on():
    """Two writers may hit on the same few words, which is no leak."""
    scored = [
        case["raw"].get("tasteText", "")
        for kind in ("reformas", "encargos", "notas")
        for path in (CORPUS / kind).glob("*.jsonl")
        for case in load(path)
    ]
    trained = set(map(fold, training_texts()))
    assert [text for text in scored if len(text.split()) > 10 and fold(text) in trained] == []


@pytest.mark.parametrize("frame", [misread(frame) if frame in MISREAD else frame for frame in PLAIN])
def test_plain_speech_reads_plainly_whatever_it_names_even_a_firms_own_entry(frame):
    for thing in (*THINGS, "sauna finlandesa"):
        (key,) = stances(read(thing, lexicon=TAUGHT))
        assert stances(read(frame.format(thing), lexicon=TAUGHT)).get(key) is PLAIN[frame], thing


def test_a_phrase_that_a_firm_teaches_beats_what_the_word_usually_means():
    taught = Lexicon.of([*LEXICON.entries, Entry("elemento", "vinoteca", "bodeguilla")])
    assert jobs(read("poner una bodeguilla", "cocina", taught)) == ["vinoteca"]


def test_the_evidence_says_where_the_network_chose_the_job():
    (named,), (chosen,) = read("cambiar el termo").actuaciones, read("lacar las puertas").actuaciones
    assert named.source.rule == "elemento.termo:termo"
    assert chosen.source.rule.endswith(" + red:lacar_puertas")


def test_a_material_that_is_named_twice_keeps_both_surfaces():
    brief = read("Encimera de granito y suelo de madera, y muebles de madera")
    assert laid(brief) == ["encimera.granito", "suelo.madera", "mobiliario.madera"]


def test_a_material_that_is_refused_outright_is_not_laid():
    brief = read("Cocina con isla, no quiero pintar las paredes")
    assert (laid(brief), jobs(brief, DISCARDED)) == ([], ["pintar"])


@pytest.mark.parametrize("text", ["Mi prima tiene isla y yo también la quiero", "No quiero isla. Bueno, sí, ponla."])
def test_a_wish_that_ends_the_text_stands(text):
    assert stances(read(text)) == {"isla_cocina": WANTED}


def test_a_text_reads_the_same_after_any_amount_of_other_talk():
    text = "La isla la descartamos, y la vinoteca, ya veremos. Una despensa sí."
    expected = {"isla_cocina": DISCARDED, "vinoteca": DOUBTED, "despensa": WANTED}
    for times in (0, 3, 100):
        assert stances(read("Hola, buenas tardes, os escribo desde el trabajo. " * times + text)) == expected


def test_a_doubt_covers_what_comes_with_the_thing():
    found = stances(read("La bañera fuera y, si cabe, un plato de ducha con manpara"))
    assert (found["plato_ducha"], found["mampara"]) == (DOUBTED, DOUBTED)
