"""The learned second opinion. Most cases give it odds of their own, so that they outlive a retraining."""

from collections import Counter
from pathlib import Path

import pytest

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from tests.corpus.score import load
from voice.preferences.reading import read_wishes
from voice.preferences.reading.weighing.network import SURFACES, Odds
from voice.preferences.wishes import Stance

LEXICON = starter_lexicon(Domain.REFORMA)
TAUGHT = Lexicon.of([*LEXICON.entries, Entry("elemento", "sauna_propia", "sauna finlandesa")])
TRAINING = Path(__file__).parents[1] / "corpus" / "reformas" / "training"
WANTED, DOUBTED, DISCARDED = Stance
LISTED = "Suelo de madera, encimera de granito y una Isla central. Vivimos lejos."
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


def read(text, lexicon=LEXICON, **options):
    return read_wishes(text, TipoReforma.INTEGRAL, lexicon, **options)


def stances(wishes):
    return {wish.value: wish.stance for wish in wishes.elements}


def materials(wishes):
    return [(wish.surface, wish.value) for wish in wishes.materials if wish.stance is WANTED]


def rules_alone(passage, units, candidates):
    return {}


def believing(key, asked=0, doubted=-9, refused=9, **surfaces):
    """A judge with odds on one thing only."""
    odds = Odds(asked, doubted, refused, **dict.fromkeys(SURFACES, -9) | surfaces)
    return lambda passage, units, candidates: {candidate: odds for candidate in candidates if candidate.key == key}


def test_where_the_odds_agree_the_evidence_is_that_of_the_rules():
    assert read(LISTED, judge=believing("isla_cocina", 9)) == read(LISTED, judge=rules_alone)


@pytest.mark.parametrize(
    ("odds", "stance", "said"), [((-9, -9), DISCARDED, "no se pide"), ((9, 9), DOUBTED, "se duda")]
)
def test_the_evidence_says_that_the_odds_overruled_the_rules(odds, stance, said):
    (wish,) = read(LISTED, judge=believing("isla_cocina", *odds)).elements
    (ruled,) = read(LISTED, judge=rules_alone).elements
    assert wish.stance is stance
    assert wish.source.matched == "Isla central"
    assert wish.source.rule == f"{ruled.source.rule} + pesos:{said}"


def test_a_torn_wish_is_neither_charged_nor_lost():
    wishes = read(LISTED, judge=believing("isla_cocina", 0))
    assert wishes.elements == ()
    assert [source.matched for source in wishes.unpriced] == ["Isla central"]


def test_a_passing_mention_is_neither_charged_nor_listed_as_refused():
    wishes = read(LISTED, judge=believing("isla_cocina", -9, refused=-9))
    assert (wishes.elements, wishes.unpriced) == ((), ())


def test_a_torn_refusal_stays_a_refusal():
    wishes = read("Suelo de madera y encimera de granito. No quiero isla.", judge=believing("isla_cocina", 0))
    assert (stances(wishes), wishes.unpriced) == ({"isla_cocina": DISCARDED}, ())


def test_a_mention_that_the_rules_dropped_comes_back_with_its_count():
    text = "Suelo de madera y pintura. Mi cuñada tiene dos chimeneas."
    assert read(text, judge=rules_alone).elements == ()
    (wish,) = read(text, judge=believing("chimenea", 9)).elements
    assert (wish.value, wish.stance, wish.count) == ("chimenea", WANTED, 2)


def test_the_odds_charge_nothing_twice():
    wishes = read("Una bañera exenta y suelo de mármol. La bañera, blanca.", judge=believing("banera", 9))
    assert stances(wishes) == {"banera_exenta": WANTED}


@pytest.mark.parametrize("text", ["con isla", "Quiero una isla, suelo de madera y encimera de granito."])
def test_even_odds_do_not_unsettle_a_brief_or_outright_wish(text):
    assert stances(read(text, judge=believing("isla_cocina", 0))) == {"isla_cocina": WANTED}


def test_a_material_moves_to_the_surface_that_the_odds_give_it():
    wishes = read(LISTED, judge=believing("madera", mobiliario=9))
    assert materials(wishes) == [("mobiliario", "madera"), ("encimera", "granito")]
    assert wishes.materials[0].source.rule.endswith(" + pesos:se pide")


def test_no_odds_put_a_material_where_it_cannot_go():
    assert ("griferia", "madera") not in materials(read(LISTED, judge=believing("madera", griferia=9)))


def test_no_odds_lift_the_floor_of_one_room_for_that_of_another():
    wishes = read("Parquet en el salón y gres en el suelo de la cocina", judge=believing("ceramico"))
    assert materials(wishes) == [("suelo", "madera"), ("suelo", "ceramico")]


def test_no_odds_lay_a_material_that_was_refused_outright():
    wishes = read("Cocina con isla, no quiero pintar las paredes", judge=believing("pintura", pared=9))
    assert (materials(wishes), [wish.value for wish in wishes.without]) == ([], ["pintura"])


def test_a_material_that_is_named_twice_keeps_both_surfaces():
    wishes = read(
        "Encimera de granito y suelo de madera, y muebles de madera", judge=believing("madera", 9, mobiliario=9)
    )
    assert materials(wishes) == [("encimera", "granito"), ("suelo", "madera"), ("mobiliario", "madera")]


@pytest.mark.parametrize("text", ["Mi prima tiene isla y yo también la quiero", "No quiero isla. Bueno, sí, ponla."])
def test_no_odds_take_back_a_wish_that_ends_the_text(text):
    assert stances(read(text, judge=believing("isla_cocina", -9))) == {"isla_cocina": WANTED}


def test_a_style_can_be_overruled():
    text = "Estilo industrial, con suelo de madera y una isla"
    assert [wish.value for wish in read(text, judge=rules_alone).styles] == ["industrial"]
    assert read(text, judge=believing("industrial", -9)).styles == ()


@pytest.mark.parametrize("frame", PLAIN)
def test_plain_speech_reads_plainly_whatever_it_names_even_a_firms_own_entry(frame):
    for thing in (*THINGS, "sauna finlandesa"):
        (key,) = stances(read(thing, TAUGHT))
        assert stances(read(frame.format(thing), TAUGHT)).get(key) is PLAIN[frame], thing


def test_the_weights_are_in_step_with_the_rules():
    """On texts that they learned from, so this says nothing of unseen ones. If it fails, train again."""
    errors = Counter()
    for case in load(TRAINING / "dense-01.jsonl") + load(TRAINING / "usual-01.jsonl"):
        text, asked = case["raw"]["tasteText"], set(case["expect"].get("elementos", ()))
        for name, wishes in (("rules", read(text, judge=rules_alone)), ("weighed", read(text))):
            errors[name] += len({key for key, stance in stances(wishes).items() if stance is WANTED} - asked)
    assert errors["weighed"] < errors["rules"] / 2


def test_a_text_reads_the_same_after_any_amount_of_other_talk():
    text = "La isla la descartamos, y la vinoteca, ya veremos. Una despensa sí."
    expected = {"isla_cocina": DISCARDED, "vinoteca": DOUBTED, "despensa": WANTED}
    for times in (0, 3, 100):
        assert stances(read("Hola, buenas tardes, os escribo desde el trabajo. " * times + text)) == expected


def test_a_doubt_covers_what_comes_with_the_thing():
    found = stances(read("La bañera fuera y, si cabe, un plato de ducha con manpara"))
    assert (found["plato_ducha"], found["mampara"]) == (DOUBTED, DOUBTED)
