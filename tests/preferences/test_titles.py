from dataclasses import replace

import pytest

from plano.catalog.starter_book import starter_book
from tests.preferences.quoting import job, only, quote
from voice.preferences.labels import WORDS
from voice.quotes.naming import name_of

BATH, KITCHEN = job("reforma_bano", at="bano"), job("reforma_cocina", at="cocina")
PAINT, SOCKETS, SMOOTH = job("pintar", at="salon"), job("punto_electrico", 4, "salon"), job("quitar_gotele", at="salon")


@pytest.mark.parametrize(
    ("jobs", "name"),
    [
        ([BATH, PAINT, SOCKETS, SMOOTH], "Baño, con pintura, enchufes y alisado del gotelé"),
        ([BATH, KITCHEN, PAINT], "Cocina y baño, con pintura"),
        ([BATH, KITCHEN, PAINT, SOCKETS], "Cocina y baño, con pintura, entre otros trabajos"),
        ([PAINT, SOCKETS, SMOOTH, job("mampara")], "Pintura, enchufes y 2 trabajos más"),
        ([job("puertas_interiores", 5), job("ventanas", 1)], "Puertas interiores y ventana"),
        ([job("puerta_garaje", 2), job("inodoro", 1)], "Puertas de garaje e inodoro"),
        ([job("fuga", 2), job("aire_acondicionado", 2)], "Reparaciones de fuga y aire acondicionado"),
    ],
)
def test_a_title_names_a_few_jobs_in_their_number(jobs, name):
    assert name_of(quote(only(*jobs), "integral", 80).prefs) == name


@pytest.mark.parametrize(
    ("label", "name"),
    [("Sumidero sifónico", "Baño, con sumideros sifónicos"), ("Limpiar y sellar", "Baño, además de limpiar y sellar")],
)
def test_a_firms_job_goes_by_the_firms_words(label, name):
    prefs = quote(only(BATH, SOCKETS), "integral", 80).prefs
    jobs = tuple(each if each.whole else replace(each, label=label) for each in prefs.actuaciones)
    assert name_of(replace(prefs, actuaciones=jobs)) == name


def test_every_short_name_is_of_a_starter_job():
    assert {*WORDS["counted"], *WORDS["uncounted"]} <= {recipe.label for recipe in starter_book().recipes.values()}
