import pytest

from tests.cast import KITCHEN_TEXT
from tests.preferences.quoting import quote
from voice.preferences.guard import RefusedPreferences, checked
from voice.preferences.shapes import RawCallData
from voice.preferences.wire import preferences_from_wire

RAW = RawCallData.from_wire({"tipoReforma": "cocina", "m2Suelo": 12, "calidad": "media", "tasteText": KITCHEN_TEXT})
OF_THE_BRIEF = {
    "version",
    "extension",
    "extensionSupuesta",
    "actuaciones",
    "estancias",
    "m2Vivienda",
    "exclusiones",
    "conceptos",
}


def island(wire):
    return next(job for job in wire["actuaciones"] if job["key"] == "isla_cocina")


def in_the_specs_shape(wire):
    for each in (*wire["materiales"], *wire["ajustes"]):
        del each["estancias"]
    return {name: value for name, value in wire.items() if name not in OF_THE_BRIEF}


IN_EITHER = {
    "score": lambda wire: wire.update(score=0.9),
    "estructural": lambda wire: wire.update(estructural=1),
    "calidadGlobal": lambda wire: wire.update(calidadGlobal="premium"),
    "materialSelections:": lambda wire: wire.update(materialSelections={"techo": "suelo.madera.media"}),
    r"ajustes\[0\]": lambda wire: wire["ajustes"][0].update(valor=999),
    r"evidencias\[0\].source": lambda wire: wire["evidencias"][0]["source"].update(matched="otra cosa"),
    r"evidencias\[1\].source": lambda wire: wire["evidencias"][1]["source"].update(span={"start": 500, "end": 504}),
}
IN_THE_SPECS = IN_EITHER | {
    "materialSelections.suelo": lambda wire: wire.update(materiales=[], materialSelections={"suelo": "suelo.oro"}),
    "materialSelections.pared": lambda wire: wire.update(
        materiales=[], materialSelections={"pared": "suelo.madera.media"}
    ),
    r"elementos\[0\]:": lambda wire: wire["elementos"][0].update(key="piscina"),
    r"elementos\[0\].importe": lambda wire: wire["elementos"][0].update(importe=1),
    r"elementos\[1\]": lambda wire: wire["elementos"].append(wire["elementos"][0]),
    "obrasEstructurales": lambda wire: wire.update(obrasEstructurales=["mampara"]),
    "alcance.sin": lambda wire: wire["alcance"]["sin"].append({"obra": "piscina"}),
}
IN_THE_WHOLE = IN_EITHER | {
    "version": lambda wire: wire.update(version=1),
    "extension": lambda wire: wire.update(extension="parcial"),
    "elementos": lambda wire: wire["elementos"][0].update(importe=1),
    "materialSelections.encimera": lambda wire: wire["materiales"][0].update(codigo="suelo.madera.media"),
    "no existe o su id": lambda wire: island(wire).update(key="piscina"),
    "su id está repetido": lambda wire: wire["actuaciones"].append(island(wire)),
    "su importe no son": lambda wire: island(wire).update(importe=1),
    "una estancia que no existe": lambda wire: island(wire).update(estancias=["bodega"]),
    "fuera de los límites": lambda wire: island(wire).update(cantidad=0, cantidadDicha=True),
    r"\].palabras": lambda wire: island(wire)["palabras"][0].update(matched="otra cosa"),
    "mismo id": lambda wire: wire["estancias"].append(wire["estancias"][0]),
}


@pytest.mark.parametrize(
    ("shape", "faults", "place"),
    [(in_the_specs_shape, IN_THE_SPECS, place) for place in IN_THE_SPECS]
    + [(dict, IN_THE_WHOLE, place) for place in IN_THE_WHOLE],
)
def test_what_does_not_exist_is_refused_by_its_place(shape, faults, place):
    said = quote(KITCHEN_TEXT, "cocina", 12, calidad="media")
    wire = shape(said.wire)
    assert checked(wire, said.setting).material_selections == said.prefs.material_selections
    faults[place](wire)
    with pytest.raises(RefusedPreferences, match=place):
        checked(wire, said.setting)


@pytest.mark.parametrize(
    ("text", "tipo", "m2"),
    [
        (KITCHEN_TEXT, "cocina", 12),
        ("solo quiero pintar", "integral", 80),
        ("el suelo se queda, con mampara", "bano", 5),
    ],
)
def test_the_specs_shape_alone_gives_the_same_budget(text, tipo, m2):
    said = quote(text, tipo, m2)
    assert said.after(checked(in_the_specs_shape(said.wire), said.setting)).euros == said.euros


def test_preferences_of_another_version_are_not_read():
    with pytest.raises(ValueError, match="version"):
        preferences_from_wire(in_the_specs_shape(quote("").wire))


class IslandForAll:
    """Answers on the wire with the required keys alone, as a language model would."""

    def __init__(self, lexicon):
        pass

    def extract(self, raw, catalog):
        importe = catalog.recipes["isla_cocina"].rates["media"].precio
        elementos = [{"key": "isla_cocina", "label": "Isla", "importe": importe}]
        empty = {name: [] for name in ("estiloRender", "ajustes", "camposFaltantes")}
        slots = {"calidadGlobal": "media", "estructural": False, "urgencia": None, "presupuestoTarget": None}
        return empty | slots | {"materialSelections": {}, "elementos": elementos, "confianza": "baja", "resumen": ""}


def test_the_setting_chooses_the_extractor(starter, settings):
    settings.PLANO_EXTRACTOR = f"{__name__}.IslandForAll"
    prefs, budget = starter.quote(RAW)
    assert [job.key for job in prefs.actuaciones] == ["reforma_cocina", "isla_cocina"]
    assert [line.key for line in budget.partidas if line.origen != "motor"] == ["isla_cocina"]
    assert not budget.rough
