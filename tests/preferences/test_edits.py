"""A later brief, or a person, changes what an earlier one asked for."""

from dataclasses import replace
from decimal import Decimal

from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Categoria, Extension, TipoReforma
from tests.preferences.quoting import job, material, maybe, no, only, quote, room, whole
from voice.preferences import edits
from voice.preferences.briefs import merge_brief
from voice.preferences.choices import choose_material
from voice.preferences.revision import at_quality, still_priced, without
from voice.preferences.shapes import Actuacion, Exclusion
from voice.preferences.wire import preferences_from_wire


def works_in_a_flat():
    return quote(
        only(job("pintar", at="integral"), job("banera_por_ducha"), job("punto_electrico", 4, "salon")), "integral", 80
    )


def then(said, *jobs, **fields):
    return said.after(merge_brief(said.prefs, only(*jobs, **fields), said.setting))


def test_a_later_brief_changes_adds_and_takes_out_and_leaves_the_rest():
    said = works_in_a_flat()
    later = then(said, job("punto_electrico", 6), job("mampara"), no("banera_por_ducha"))
    assert later.jobs == {"pintar": said.jobs["pintar"], "punto_electrico": 6, "mampara": 1}
    assert later.rooms("punto_electrico") == ("salon",)
    assert preferences_from_wire(later.wire) == later.prefs


def test_the_same_job_in_another_room_is_another_with_an_id_of_its_own():
    later = then(works_in_a_flat(), job("punto_electrico", 2, "cocina"))
    assert (later.jobs["punto_electrico"], later.jobs["punto_electrico-cocina"]) == (4, 2)


def test_a_job_becomes_optional_and_comes_back():
    said = quote(whole(job("isla_cocina")), "cocina", 12)
    doubted = then(said, maybe("isla_cocina"))
    assert (said.euros - doubted.euros, then(doubted, job("isla_cocina")).euros) == (3200, said.euros)


def test_a_step_that_was_left_out_can_be_asked_for_in_one_room():
    said = quote(whole(no("suelo")), "integral", 60)
    later = then(said, job("suelo", at="salon"))
    assert [line.estancia for line in later.budget.partidas if line.work == "levantar_suelo"] == ["Salón"]
    assert said.after(edits.lift_exclusion(said.prefs, "suelo")).euros == quote("", "integral", 60).euros


def test_a_later_text_resizes_and_recounts_the_home():
    later = then(
        quote(whole(), "integral", 80), rooms=(room("bano*", count=1), room("dormitorio*", count=4), room("cocina", 14))
    )
    assert {"dormitorio4", "bano"} <= set(later.rooms("reforma_integral")) == {each.id for each in later.prefs.rooms}
    assert (later.lines["cocina.solado"].cantidad, "bano2.inodoro" in later.lines, later.jobs) == (
        14,
        False,
        {"reforma_integral": 80},
    )


def test_a_later_material_displaces_the_earlier_and_brings_its_job():
    said = quote(whole(materials=(material("encimera.marmol"),)), "cocina", 12)
    later = then(said, materials=(material("encimera.laminado"),))
    assert (later.prefs.material_selections, later.prefs.ajustes) == ({"encimera": "encimera.laminado.media"}, ())
    painted = quote(only(job("pintar")), "salon", 20)
    floor = choose_material(painted.prefs, Categoria.SUELO, "madera", (), painted.setting)
    assert painted.after(floor).jobs["suelo"] == 20


def test_a_room_is_switched_to_a_whole_renovation_and_back():
    said = works_in_a_flat()
    switched = said.after(edits.set_whole(said.prefs, "bano", True, said.setting))
    assert (switched.wire["extension"], switched.rooms("reforma_bano")) == ("completa", ("bano",))
    assert switched.amount("pintura_techo") == said.amount("pintura_techo")
    assert [line.key for line in switched.budget.partidas if line.work == "alicatado"][-1] == "bano.alicatado"
    assert switched.after(edits.set_whole(switched.prefs, "bano", False, said.setting)).lines == said.lines


def test_a_room_leaves_a_homes_renovation_and_rejoins_it():
    said = quote(whole(), "integral", 80)
    spared = said.after(edits.exclude(said.prefs, Exclusion("reforma_cocina"), said.setting))
    assert "Cocina" not in {line.estancia for line in spared.budget.partidas}
    back = spared.after(edits.set_whole(spared.prefs, "cocina", True, said.setting))
    assert (back.euros, back.jobs, back.prefs.exclusions) == (said.euros, said.jobs, ())


def test_the_extent_is_switched_in_one_step():
    said = quote(only(job("mampara"), assumed=True), "bano", 5)
    switched = said.after(edits.set_extension(said.prefs, Extension.COMPLETA, said.setting))
    assert (switched.euros, switched.prefs.assumed) == (quote(whole(job("mampara")), "bano", 5).euros, False)
    assert switched.after(edits.set_extension(switched.prefs, Extension.PARCIAL, said.setting)).euros == 520


def test_a_quantity_is_set_and_cleared_with_the_same_line_keys():
    said = quote(only(job("suelo")), "salon", 20)
    fewer = said.after(edits.change_job(said.prefs, "suelo", quantity=Decimal(18)))
    assert (fewer.amount("tarima"), fewer.lines.keys()) == (18, said.lines.keys())
    assert fewer.after(edits.change_job(fewer.prefs, "suelo", quantity=None)).lines == said.lines


def test_a_job_added_by_name_finds_its_room_and_can_be_removed():
    said = quote(only(job("pintar")), "salon", 20)
    added = said.after(edits.add_job(said.prefs, Actuacion("mampara"), said.setting))
    assert (added.lines["mampara"].estancia, added.after(edits.remove_job(added.prefs, "mampara")).euros) == (
        "Baño",
        said.euros,
    )


def test_the_firms_own_rooms_take_the_place_of_the_customers():
    said = quote(whole(job("mampara")), "cocina", 12, otrasEstancias=[{"tipoReforma": "bano"}])
    rooms = [replace(said.prefs.rooms[0], largo=Decimal(5), ancho=Decimal(2)), Estancia(TipoReforma.SALON, Decimal(22))]
    assert said.after(edits.set_rooms(said.prefs, rooms, said.setting)).jobs == {
        "reforma_cocina": 10,
        "reforma_estancia": 22,
    }


def test_the_size_is_the_homes_or_the_first_rooms():
    for tipo, key in (("integral", "reforma_integral"), ("salon", "reforma_estancia")):
        said = quote("", tipo)
        assert said.after(edits.set_size(said.prefs, Decimal(50))).jobs == {key: 50}


def test_materials_follow_the_quality():
    said = quote(whole(materials=(material("suelo.madera"),)), "salon", 20)
    assert at_quality(said.prefs, Calidad.PREMIUM, said.setting).material_selections == {
        "suelo": "suelo.madera.premium"
    }


def test_a_detection_is_rejected_by_any_of_its_evidence():
    said = quote(only(job("banera_por_ducha"), job("mampara")), "bano", 5)
    for proof in (("actuaciones", "banera_por_ducha"), ("elementos", "plato_ducha")):
        assert said.after(without(said.prefs, *proof, said.setting)).jobs == {"mampara": 1}


def test_a_deleted_recipe_becomes_por_valorar():
    said = quote(only(job("mampara")), "bano", 5)
    prefs = still_priced(said.prefs, replace(said.setting.book, recipes={}))
    assert (prefs.actuaciones, prefs.por_valorar) == ((), ("Mampara",))
