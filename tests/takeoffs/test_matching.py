from dataclasses import replace

import pytest

from plano.catalog.matching.matcher import matcher_of
from tests.takeoffs.files import add_prices, lines_of

BOOK = """Código;Nombre;Ud;Precio
1.1;Demolición de tabique de ladrillo;m2;12
T2;Tabique de ladrillo hueco doble;m2;31
TUB-32;Tubería de PVC de 32 mm;ml;8
TUB-40;Tubería de PVC de 40 mm;ml;9
P1;Puerta de paso lacada;ud;320
P2;Puerta de armario;ud;150
V1;Ventana de PVC 120x100 sin persiana;ud;400
F1;Falso techo de pladur;m2;28
R1;Rodapié de roble;ml;11
R2;Rodapiés de roble;ml;14
"""


@pytest.fixture
def matcher(firm):
    add_prices(firm, BOOK)
    add_prices(firm, "Código;Nombre;Ud;Precio\nS1;Tarima de haya vaporizada;m2;40", fitted=False)
    return matcher_of(firm)


def line(label, unit, **fields):
    return replace(lines_of(f"Concepto;Ud;Cantidad\n{label};{unit};1")[0], **fields)


def test_the_same_work_in_other_words_is_sure(matcher):
    same = {
        ("DERRIBO DE TABIQUERÍA DE LADRILLO, con medios manuales, i/carga", "M2"): "1.1",
        ("Suministro e instalación de tubería PVC 40mm", "m"): "TUB-40",
        ("Puertas interiores lacadas en blanco", "u"): "P1",
        ("Falso techo continuo de placas de yeso laminado", "m²"): "F1",
        ("Ventana PVC 120 × 100 cm, sin persiana", "ud"): "V1",
        ("Suministro de tarima de haya vaporizada", "m2"): "S1",
    }
    assert {said: getattr(matcher.by_wording(line(*said)), "codigo", None) for said in same} == same


def test_what_differs_in_anything_that_moves_the_price_is_offered_and_never_sure(matcher):
    near = {
        ("Tubería de PVC de 40 mm insonorizada", "ml"): "TUB-40",
        ("Tabique de ladrillo hueco triple", "m2"): "T2",
        ("Ventana de PVC 120x100 con persiana", "ud"): "V1",
        ("Ventana de PVC 100x120 sin persiana", "ud"): "V1",
        ("Colocación de puerta de paso lacada", "ud"): "P1",
        ("Puerta de paso", "ud"): "P1",
        ("Rodapié roble", "ml"): "R1",
        ("Demol. tabique ladrillo H/S", "m2"): "1.1",
    }
    for said, code in near.items():
        price = matcher.by_wording(line(*said))
        assert price is None or not price.codigo, said
        assert code in [price.codigo for price in matcher.candidates(line(*said))], said


def test_another_unit_or_another_action_is_no_match(matcher):
    assert matcher.candidates(line("Tubería de PVC de 40 mm", "kg")) == []
    assert "F1" not in [price.codigo for price in matcher.candidates(line("Demolición de falso techo de pladur", "m2"))]
    assert matcher.by_wording(line("Armario de puertas", "ud")) is None
    assert matcher.by_wording(line("Demolición de base de tabique de ladrillo", "m2")) is None


def test_a_supply_only_item_is_offered_first_with_its_fitting_and_waste(matcher):
    laid = line("Suministro y colocación de tarima de haya vaporizada", "m2")
    fitted, supplied = matcher.candidates(laid)[:2]
    assert matcher.by_wording(laid) is None
    assert (supplied.rate.precio, fitted.rate.precio > 4200, matcher.named(fitted.ref)) == (4000, True, fitted)


def test_a_code_that_anyone_might_use_needs_the_words_to_agree(matcher):
    def is_sure(code, label, unit):
        coded = matcher.by_code(line(label, unit, codigo=code))
        return bool(coded and coded.is_sure)

    assert is_sure("tub-32", "Según memoria", "ml")
    assert is_sure("1.1", "Demolición de tabique", "m2")
    assert not is_sure("TUB-32", "Tubería de PVC", "ud")
    assert not is_sure("1.1", "Demolición de solado", "m2")
    assert not is_sure("P1", "Pilar metálico", "ud")
