"""Patches and making good, beside the jobs that renew the whole surface."""

from decimal import Decimal

import pytest

from plano.budget.vocabulary import Parte
from tests.preferences.quoting import job, maybe, only, quote, room, whole

WALLS, PATCH = Decimal("21.32"), Decimal("4.5")


@pytest.mark.parametrize(
    ("brief", "tiled"),
    [
        (only(job("banera_por_ducha")), PATCH),
        (only(job("banera_por_ducha"), maybe("alicatar")), PATCH),
        (only(job("banera_por_ducha"), job("alicatar")), WALLS),
        (whole(job("banera_por_ducha")), WALLS),
        (whole(job("alicatar"), job("suelo"), job("banera_por_ducha")), WALLS),
    ],
)
def test_a_bath_swap_tiles_no_more_than_the_walls(brief, tiled):
    priced = quote(brief, "bano", 5)
    assert (priced.amount("alicatado"), priced.amount("enfoscado")) == (tiled, tiled)


@pytest.mark.parametrize(
    ("step", "covering", "area"),
    [("picar_alicatado", "alicatar", WALLS), ("levantar_suelo", "suelo", 5), ("nivelar_suelo", "suelo", 5)],
)
def test_what_three_jobs_need_in_one_room_is_done_once(step, covering, area):
    assert quote(whole(job(step), job(covering)), "bano", 5).amount(step) == area


def test_the_bathroom_that_is_not_retiled_keeps_its_patch():
    jobs = job("banera_por_ducha", at="bano bano2"), job("alicatar", at="bano")
    priced = quote(only(*jobs, rooms=(room("bano", 5), room("bano2", 4))), "integral", 90)
    assert priced.amount("alicatado") == WALLS + PATCH


@pytest.mark.parametrize(
    ("repair", "other", "patch", "charged"),
    [
        ("reparar_techo", job("pintar"), "parche_pintura", False),
        ("reparar_techo", job("pintar", part=Parte.TECHO), "parche_pintura", False),
        ("reparar_techo", job("pintar", part=Parte.PAREDES), "parche_pintura", True),
        ("reparar_techo", maybe("pintar"), "parche_pintura", True),
        ("cerrar_hueco", job("enlucir"), "parche_yeso", False),
        ("cerrar_hueco", job("quitar_gotele"), "parche_yeso", False),
        ("cerrar_hueco", job("enlucir", 3), "parche_yeso", True),
        ("cerrar_hueco", job("pintar"), "parche_yeso", True),
    ],
)
def test_making_good_drops_out_only_under_the_whole_surface(repair, other, patch, charged):
    assert (patch in quote(only(job(repair), other), "salon", 20).works) is charged


def test_a_demolition_is_not_made_good_in_a_home_that_is_all_redone():
    assert "remates_derribo" in quote(only(job("tirar_tabique", 8)), "integral", 80).works
    assert "remates_derribo" not in quote(whole(job("tirar_tabique", 8)), "integral", 80).works
