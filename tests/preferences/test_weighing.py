"""The learned second opinion. Most cases give it weights of their own, so that they outlive a retraining."""

import json
from collections import Counter
from pathlib import Path

import pytest

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from tests.corpus.score import load
from voice.preferences.reading import read_wishes, weighing
from voice.preferences.reading.weighing.scale import UNIT, WEIGHTS, Scale
from voice.preferences.wishes import Stance

LEXICON = starter_lexicon(Domain.REFORMA)
TAUGHT = Lexicon.of([*LEXICON.entries, Entry("elemento", "sauna_propia", "sauna finlandesa")])
TRAINING = Path(__file__).parents[1] / "corpus" / "reformas" / "training"
WANTED, DOUBTED, DISCARDED = Stance
LISTED = "Suelo de madera, encimera de granito y una Isla central."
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
    "Suelo de gres y, si llega el presupuesto, {}": DOUBTED,
}


def read(text, lexicon=LEXICON, **options):
    return read_wishes(text, TipoReforma.INTEGRAL, lexicon, **options)


def stances(wishes):
    return {wish.value: wish.stance for wish in wishes.elements}


def rules_alone(passage, units, fixtures, wishes):
    return wishes, ()


@pytest.fixture
def believe(monkeypatch):
    """Gives every candidate the same log-odds."""

    def set_odds(asked, doubted=-9):
        scale = Scale({"verdict": {"always": [asked * UNIT, doubted * UNIT]}})
        monkeypatch.setattr(weighing, "trained_scale", lambda: scale)

    return set_odds


def test_where_the_weights_agree_the_evidence_is_that_of_the_rules(believe):
    believe(9)
    assert read(LISTED) == read(LISTED, weigh=rules_alone)


@pytest.mark.parametrize(
    ("odds", "stance", "said"), [((-9, -9), DISCARDED, "no se pide"), ((9, 9), DOUBTED, "se duda")]
)
def test_the_evidence_says_that_the_weights_overruled_the_rules(believe, odds, stance, said):
    believe(*odds)
    (wish,), (ruled,) = read(LISTED).elements, read(LISTED, weigh=rules_alone).elements
    assert wish.stance is stance
    assert wish.source.matched == "Isla central"
    assert wish.source.rule == f"{ruled.source.rule} + pesos:{said}"


def test_a_torn_wish_is_neither_charged_nor_lost(believe):
    believe(0)
    wishes = read(LISTED)
    assert wishes.elements == ()
    assert [source.matched for source in wishes.unpriced] == ["Isla central"]


def test_a_torn_refusal_stays_a_refusal(believe):
    believe(0)
    wishes = read("Suelo de madera y encimera de granito. No quiero isla.")
    assert (stances(wishes), wishes.unpriced) == ({"isla_cocina": DISCARDED}, ())


def test_a_mention_that_the_rules_dropped_comes_back_with_its_count(believe):
    text = "Suelo de madera y pintura. Mi cuñada tiene dos chimeneas."
    believe(9)
    assert read(text, weigh=rules_alone).elements == ()
    assert [(wish.value, wish.stance, wish.count) for wish in read(text).elements] == [("chimenea", WANTED, 2)]


def test_the_weights_charge_nothing_twice(believe):
    believe(9)
    assert stances(read("Una bañera exenta y suelo de mármol. La bañera, blanca.")) == {"banera_exenta": WANTED}


@pytest.mark.parametrize("text", ["con isla", "Quiero una isla, suelo de madera y encimera de granito."])
def test_no_weights_overrule_a_brief_or_outright_wish(believe, text):
    believe(-9)
    assert stances(read(text)) == {"isla_cocina": WANTED}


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
        for name, wishes in (("rules", read(text, weigh=rules_alone)), ("weighed", read(text))):
            errors[name] += len({key for key, stance in stances(wishes).items() if stance is WANTED} - asked)
    assert errors["weighed"] < errors["rules"] / 2


def test_the_weights_are_whole_numbers_so_every_machine_decides_alike():
    table = json.loads(WEIGHTS.read_text("utf-8"))
    assert {type(weight) for place in table.values() for pair in place.values() for weight in pair} == {int}


def test_no_weights_charge_what_the_rules_saw_in_doubt(believe):
    believe(9)
    found = stances(read("La bañera fuera y, si cabe, un plato de ducha con manpara"))
    assert (found["plato_ducha"], found["mampara"]) == (DOUBTED, DOUBTED)
