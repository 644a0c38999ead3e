from dataclasses import replace

import pytest

from plano.budget.vocabulary import CATEGORY_UNITS, Calidad, Categoria, TipoReforma, Unidad
from voice.preferences.materials import TRAITS, Materials
from voice.preferences.shapes import RawCallData


def test_every_starter_material_is_found_at_every_quality(starter):
    materials = Materials(starter.lexicon, starter.book)
    for categoria, known in TRAITS.items():
        for material in known:
            for calidad in Calidad:
                assert materials.item_for(categoria, material, calidad).codigo == f"{categoria}.{material}.{calidad}"


@pytest.fixture
def own(starter):
    def item(nombre, categoria="suelo", **fields):
        categoria, blank = Categoria(categoria), {"descriptor_render": "", "orientativo": False, "codigo": "PROPIO"}
        named = {"nombre": nombre, "categoria": categoria, "unidad": CATEGORY_UNITS[categoria]}
        return replace(starter.book.items["suelo.madera.media"], **blank | named | fields)

    return item


@pytest.mark.parametrize(
    ("nombre", "categoria", "material"),
    [
        ("Gres porcelánico 60x60 gris", "suelo", "porcelanico"),
        ("Tarima de roble cepillado", "suelo", "madera"),
        ("TARIMA LAMINADA AC5", "suelo", "laminado"),
        ("Gres efecto mármol negro", "suelo", "ceramico"),
        ("Muebles de cocina lacados", "mobiliario", "lacado"),
        ("Grifería de baño negra mate", "griferia", "negra"),
        ("Junta de dilatación", "suelo", None),
    ],
)
def test_a_firms_item_is_recognised_by_its_name(starter, own, nombre, categoria, material):
    assert Materials(starter.lexicon, starter.book).material_of(own(nombre, categoria)) == material


def test_the_firms_own_item_beats_a_starter_one_unless_its_unit_is_another(starter, own):
    def chosen(item):
        book = replace(starter.book, items={**starter.book.items, item.codigo: item})
        return Materials(starter.lexicon, book).item_for(Categoria.SUELO, "madera", Calidad.MEDIA).codigo

    assert chosen(own("Tarima de roble")) == "PROPIO"
    assert chosen(own("Tarima de roble", unidad=Unidad("caja"))) == "suelo.madera.media"


def test_the_nearest_quality_stands_in_and_nothing_is_invented(starter):
    items = {code: starter.book.items[code] for code in ("suelo.madera.basica", "suelo.madera.media")}
    materials = Materials(starter.lexicon, replace(starter.book, items=items))
    assert materials.item_for(Categoria.SUELO, "madera", Calidad.PREMIUM).codigo == "suelo.madera.media"
    assert materials.item_for(Categoria.SUELO, "marmol", Calidad.MEDIA) is None


@pytest.mark.parametrize(
    ("text", "chosen"),
    [("Con isla y encimera de Basaltina negra", {"encimera": "PROPIO"}), ("No quiero la encimera Basaltina Negra", {})],
)
def test_an_item_of_no_known_material_is_asked_for_by_its_name(starter, own, text, chosen):
    book = replace(starter.book, items={**starter.book.items, "PROPIO": own("Encimera Basaltina Negra", "encimera")})
    prefs, budget = replace(starter, book=book).quote(RawCallData(TipoReforma.COCINA, taste_text=text))
    assert (prefs.material_selections, prefs.por_valorar) == (chosen, ())
    assert any("Basaltina" in line.label for line in budget.partidas) == bool(chosen)


@pytest.mark.parametrize(
    ("text", "chosen"), [("Odio el suelo de corcho", {}), ("No puede faltar el suelo de corcho", {"suelo": "PROPIO"})]
)
def test_such_an_item_is_refused_and_wished_for_like_any_material(starter, own, text, chosen):
    book = replace(starter.book, items={**starter.book.items, "PROPIO": own("Suelo de corcho")})
    prefs, budget = replace(starter, book=book).quote(RawCallData(TipoReforma.SALON, taste_text=text))
    assert prefs.material_selections == chosen
    assert any("corcho" in line.label for line in budget.partidas) == bool(chosen)
