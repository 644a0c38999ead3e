import pytest

from tests.cast import submit
from voice.changes.qualities import frozen_qualities, three_qualities
from voice.changes.requests import take_steps
from voice.changes.swaps import swaps_to_target
from voice.changes.trials import Trials
from voice.leads.orchestrator import price_lead
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, edit_concepto


def propose(lead, text):
    return Trials(lead.quote).propose(text, from_firm=True)


def change(lead, text):
    take_steps(lead, Editor(), propose(lead, text).steps)
    return {line.key: line for line in budget_of(lead.quote).partidas}


def test_a_text_becomes_changes_with_spans_and_a_difference_and_moves_nothing(lead):
    before, text = lead.quote.total, "sin isla y con suelo laminado"
    proposal = propose(lead, text)
    assert [(s.changes[0].op, s.changes[0].param, text[s.source.start : s.source.end]) for s in proposal.steps] == [
        ("set", "exclusiones", "isla"),
        ("set", "materialSelections.suelo", "laminado"),
    ]
    assert (proposal.steps[0].amount, budget_of(lead.quote).total) == (-387_200, before)
    lines = change(lead, text)
    assert lead.quote.total == before + proposal.amount
    assert "isla_cocina" not in lines
    assert lines["cocina.tarima.suministro"].words[0].matched == "laminado"


@pytest.mark.parametrize(
    ("text", "label", "gone", "new"),
    [
        ("sin mármol", "Encimera: el material habitual", "ajuste.encimera_piedra", None),
        ("mejor la encimera de granito", "Cambiar a: Encimera de granito de 3 cm", "ajuste.encimera_piedra", None),
        ("el tabique no lo tiramos", "Quitar: Tirar un tabique", "obra.tabique", None),
        ("el suelo se queda", "Dejar fuera: suelo nuevo", "cocina.solado", None),
        ("quita el contenedor, por favor", "Quitar: Contenedor de escombros, con vertido", "obra.contenedor", None),
        ("al final sí queremos vinoteca", "Incluir: Vinoteca", None, "vinoteca"),
        ("añade dos radiadores", "Incluir: 2 × Radiador", None, "radiadores"),
        ("es un cuarto sin ascensor", "Incluir: Acarreos sin ascensor", None, "ajuste.sin_ascensor"),
    ],
)
def test_each_kind_of_change_is_worded_applied_and_outlives_a_new_reading(lead, text, label, gone, new):
    assert [step.label for step in propose(lead, text).steps] == [label]
    lines = change(lead, text)
    assert gone not in lines
    assert new is None or new in lines
    price_lead(lead)
    assert [line.key for line in budget_of(lead.quote).partidas] == list(lines)


def test_what_is_not_understood_is_shown_and_courtesy_is_not(lead):
    proposal = propose(lead, "Hola, sin isla. No quites el contenedor y hazme un descuento. Gracias")
    assert [step.amount < 0 for step in proposal.steps] == [True, False]
    assert [source.matched for source in proposal.not_understood] == ["hazme un descuento"]


def test_a_line_edited_by_hand_still_goes_when_asked_and_comes_back_as_edited(lead):
    edit_concepto(lead.quote.conceptos.get(key="isla_cocina"), Editor(), {"precioUnitario": 100_000})
    assert "isla_cocina" not in change(lead, "sin isla")
    assert change(lead, "con isla")["isla_cocina"].importe == 100_000


def test_a_new_floor_for_the_dry_rooms_leaves_the_wet_ones_theirs(firm, vocabulary):
    lines = change(submit(firm, "suelo de mármol", tipoReforma="integral", m2Suelo=60), "suelo laminado")
    assert "Mármol" in lines["bano.solado.suministro"].label
    assert "laminado" in lines["salon.tarima.suministro"].label


def test_three_qualities_keep_the_explicit_choices(lead):
    qualities = three_qualities(Trials(lead.quote))
    assert qualities[0].budget.total < qualities[1].budget.total == lead.quote.total < qualities[2].budget.total
    for quality in frozen_qualities(lead.quote):
        assert any("mármol" in name for name in quality["materials"])
        assert quality["extras"] == ["Isla de cocina"]


@pytest.mark.parametrize(
    ("target", "count", "reaches"),
    [(20_500_00, 1, True), (16_000_00, 2, True), (13_000_00, 2, True), (100_00, 3, False)],
)
def test_swaps_bring_the_total_under_the_target_or_say_that_they_cannot(firm, vocabulary, target, count, reaches):
    lead = submit(firm, presupuestoTarget=target)
    swaps = swaps_to_target(Trials(lead.quote))
    assert (len(swaps.suggested), swaps.reaches) == (count, reaches)
    assert all(step.amount < 0 for step in swaps.steps)
    take_steps(lead, Editor(), [step for step in swaps.steps if step in swaps.suggested])
    assert (lead.quote.total, lead.quote.total <= target) == (swaps.total, reaches)


def test_a_total_within_the_target_needs_no_swaps(firm, vocabulary):
    assert swaps_to_target(Trials(submit(firm, presupuestoTarget=90_000_00).quote)) is None


def test_one_material_instead_of_another_gives_the_new_one(lead):
    assert "cuarzo" in change(lead, "encimera de cuarzo en vez de mármol")["cocina.encimera.suministro"].label


@pytest.mark.parametrize(
    ("text", "key", "count"),
    [
        ("añade un armario empotrado más", "armario_empotrado", 3),
        ("quita un armario empotrado", "armario_empotrado", 1),
        ("solo un armario empotrado", "armario_empotrado", 1),
        ("que sean cuatro armarios empotrados", "armario_empotrado", 4),
        ("una ventana menos", "ventanas", 4),
        ("quita el aire acondicionado del salón", "aire_acondicionado", 3),
    ],
)
def test_a_count_is_changed_against_what_the_quote_has(firm, vocabulary, text, key, count):
    wishes = "Dos armarios empotrados, ventanas nuevas y aire acondicionado en el salón y los dormitorios."
    lines = change(submit(firm, wishes, tipoReforma="integral", m2Suelo=90, extension="completa"), text)
    assert lines[key].cantidad == count
    assert "cocina.solado" in lines


def test_one_rooms_size_never_becomes_the_whole_jobs(firm, vocabulary):
    proposal = propose(submit(firm, "", tipoReforma="integral", m2Suelo=90), "el baño mide 6 m2")
    assert (proposal.steps, len(proposal.not_understood)) == ([], 1)


def test_a_bathroom_always_ends_with_one_shower(firm, vocabulary):
    lead, showers = (
        submit(firm, "ducha de obra", tipoReforma="bano", extension="completa"),
        {"ducha_obra", "plato_ducha", "bano.plato_ducha"},
    )
    assert change(lead, "mejor plato de ducha").keys() & showers == {"plato_ducha"}
    assert change(lead, "sin plato de ducha extraplano").keys() & showers == {"bano.plato_ducha"}


@pytest.mark.parametrize("limit", ["el suelo se queda", "solo quiero pintar"])
def test_a_limit_can_be_undone(firm, vocabulary, limit):
    assert "salon.tarima" in change(submit(firm, limit, tipoReforma="salon"), "queremos cambiar también el suelo")


def test_a_change_that_moves_nothing_says_so(lead):
    assert propose(lead, "sin despensa").steps[0].warning == "No cambia nada en el presupuesto."


@pytest.mark.parametrize(
    ("text", "percent"),
    [
        ("hazle un 5% de descuento", 5),
        ("Descuento del 7,5 %", 7.5),
        ("rebájale un diez por ciento sobre el total", 10),
        ("otro 2% de descuento", 5),
        ("quita el descuento", 0),
    ],
)
def test_the_firm_gives_a_discount_in_words(lead, text, percent):
    change(lead, "un 3% de dto.")
    before, proposal = lead.quote.total, propose(lead, text)
    assert (len(proposal.steps), proposal.not_understood) == (1, [])
    change(lead, text)
    price_lead(lead)
    assert (lead.quote.discount_percent, lead.quote.total) == (percent, before + proposal.amount)


@pytest.mark.parametrize(
    "text",
    [
        "no le hagas el 5% de descuento",
        "un 150% de descuento",
        "no quites el descuento",
    ],
)
def test_any_other_talk_of_a_discount_is_left_to_a_person(lead, text):
    change(lead, "un 3% de descuento")
    proposal = propose(lead, text)
    assert (proposal.steps, [source.matched for source in proposal.not_understood]) == ([], [text])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("el alicatado se queda", "Dejar fuera: alicatar o revestir paredes"),
        ("quita la fontanería", "Dejar fuera: fontanería nueva"),
        ("deja la isla opcional", "Dejar como opcional: Isla de cocina"),
        ("los muebles los compro yo", "El material lo pone el cliente: muebles de cocina"),
    ],
)
def test_one_thing_asked_is_one_step_that_saves_money(lead, text, label):
    (step,) = propose(lead, text).steps
    assert (step.label, step.amount < 0) == (label, True)


def test_a_price_for_one_line_is_no_target_for_the_job(lead):
    assert [step.label for step in propose(lead, "sube la isla a 4000 euros").steps] == [
        "Cambiar a: Isla de cocina a 4.000,00\xa0€/ud"
    ]
    assert propose(lead, "queremos gastar 18.000 euros").steps[0].changes[0].value == 18_000_00


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("dos enchufes más", ["Cambiar a: 6 × Enchufe, interruptor o punto de luz"]),
        ("añade una mampara", ["Incluir: Mampara (baño)"]),
        ("al final no hace falta pintar", ["Quitar: Pintura"]),
        ("pintar solo el salón", ["Pintura: solo en salón"]),
        ("reformar el baño entero", ["Baño: reforma completa"]),
    ],
)
def test_a_request_on_some_works_changes_those_works_alone(firm, vocabulary, text, labels):
    works = "Pintar todo el piso y poner 4 enchufes en el salón"
    lead = submit(firm, works, tipoReforma="integral", m2Suelo=70, extension="parcial")
    assert [step.label for step in propose(lead, text).steps] == labels
    assert "cocina.solado" not in change(lead, text)


def test_a_whole_renovation_is_narrowed_only_in_so_many_words(firm, vocabulary):
    lead = submit(firm, "", tipoReforma="salon")
    assert "salon.tarima" in change(lead, "hay que pintar")
    assert {key for key in change(lead, "solo pintar") if key.startswith("salon.")} == {
        "salon.pintura",
        "salon.pintura_techo",
    }
