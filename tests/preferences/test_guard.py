import pytest

from tests.cast import KITCHEN_TEXT
from voice.preferences.guard import RefusedPreferences, checked
from voice.preferences.shapes import RawCallData

RAW = RawCallData.from_wire({"tipoReforma": "cocina", "m2Suelo": 12, "calidad": "media", "tasteText": KITCHEN_TEXT})
FAULTS = {
    "score": lambda wire: wire.update(score=0.9),
    "estructural": lambda wire: wire.update(estructural=1),
    "calidadGlobal": lambda wire: wire.update(calidadGlobal="premium"),
    "materialSelections.suelo": lambda wire: wire.update(materiales=[], materialSelections={"suelo": "suelo.oro"}),
    "materialSelections.pared": lambda wire: wire.update(
        materiales=[], materialSelections={"pared": "suelo.madera.media"}
    ),
    "materialSelections:": lambda wire: wire.update(materialSelections={"techo": "suelo.madera.media"}),
    r"elementos\[0\]:": lambda wire: wire["elementos"][0].update(key="piscina"),
    r"elementos\[0\].importe": lambda wire: wire["elementos"][0].update(importe=1),
    r"elementos\[1\]": lambda wire: wire["elementos"].append(wire["elementos"][0]),
    r"ajustes\[0\]": lambda wire: wire["ajustes"][0].update(valor=999),
    r"evidencias\[0\].source": lambda wire: wire["evidencias"][0]["source"].update(matched="otra cosa"),
    r"evidencias\[1\].source": lambda wire: wire["evidencias"][1]["source"].update(span={"start": 500, "end": 504}),
}


@pytest.mark.parametrize("place", FAULTS)
def test_what_does_not_exist_is_refused_by_its_place(starter, place):
    wire = starter.extract(RAW).to_wire()
    FAULTS[place](wire)
    with pytest.raises(RefusedPreferences, match=place):
        checked(wire, RAW, starter.book)


class IslandForAll:
    """Answers on the wire with the required keys alone, as a language model would."""

    def __init__(self, lexicon):
        pass

    def extract(self, raw, catalog):
        island = {"key": "isla_cocina", "label": "Isla", "importe": catalog.extras["isla_cocina"].rates["media"].precio}
        empty = {name: [] for name in ("estiloRender", "ajustes", "camposFaltantes")}
        slots = {"calidadGlobal": "media", "estructural": False, "urgencia": None, "presupuestoTarget": None}
        return empty | slots | {"materialSelections": {}, "elementos": [island], "confianza": "baja", "resumen": ""}


def test_the_setting_chooses_the_extractor(starter, settings):
    settings.PLANO_EXTRACTOR = f"{__name__}.IslandForAll"
    _, budget = starter.quote(RAW)
    assert [line.key for line in budget.partidas if line.origen != "motor"] == ["isla_cocina"]
    assert not budget.rough
