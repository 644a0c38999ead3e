"""The closed wire shapes around an extractor: `RawCallData` in, `AbstractedPreferences` out."""

from typing import Any

from rest_framework.exceptions import ValidationError

from interpretation.contract.strict import (
    BooleanField,
    ChoiceField,
    IntegerField,
    ListField,
    MapField,
    NumberField,
    StoredStringField,
    StrictField,
    StrictSerializer,
    TextSourceSerializer,
)
from interpretation.text.folding import fold
from plano.budget.limits import MAX_CENTS, MAX_COUNT, MAX_JOBS, MAX_M2, MAX_ROOMS, MAX_TEXT, MIN_M2
from plano.budget.provinces import PROVINCE_NAMES
from plano.budget.vocabulary import Calidad, Categoria, Extension, TipoAjuste, TipoReforma, Urgencia

MAX_KEY = 60
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
_PROVINCE_CODES = {
    fold(name): code for code, names in PROVINCE_NAMES.items() for name in (code, code.lstrip("0"), *names)
}


def _area() -> NumberField:
    return NumberField(float(MIN_M2), int(MAX_M2), **OPTIONAL)


def _texts(**options: Any) -> ListField:
    return ListField(StoredStringField(max_length=MAX_TEXT), **options)


class ProvinceField(StoredStringField):
    """A name or an INE code in; the code out."""

    def run_validation(self, data: Any = None) -> Any:
        return super().run_validation(str(data) if type(data) is int else data)

    def to_internal_value(self, data: Any) -> str:
        name = fold(super().to_internal_value(data)).strip()
        if name and name not in _PROVINCE_CODES:
            raise ValidationError("No es el nombre ni el código INE de una provincia.", code="invalid_choice")
        return _PROVINCE_CODES.get(name, "")


class EstanciaSerializer(StrictSerializer):
    tipoReforma = ChoiceField(TipoReforma)
    m2Suelo = _area()


class RawCallDataSerializer(EstanciaSerializer):
    calidad = ChoiceField(Calidad, **OPTIONAL)
    estructural = BooleanField(**OPTIONAL)
    urgencia = ChoiceField(Urgencia, **OPTIONAL)
    presupuestoTarget = IntegerField(0, MAX_CENTS, help_text="En céntimos, con impuestos.", **OPTIONAL)
    tasteText = StoredStringField(max_length=MAX_TEXT, allow_blank=True, **OPTIONAL)
    provincia = ProvinceField(max_length=60, allow_blank=True, help_text="Nombre o código INE.", **OPTIONAL)
    otrasEstancias = ListField(EstanciaSerializer(), max_length=MAX_ROOMS - 1, **OPTIONAL)
    extension = ChoiceField(Extension, help_text="Reforma completa o solo algunos trabajos. Gana al texto.", **OPTIONAL)
    trabajos = ListField(
        StoredStringField(max_length=MAX_KEY),
        max_length=MAX_JOBS,
        unique=True,
        help_text="Claves de trabajos de la empresa, que se suman a los del texto.",
        **OPTIONAL,
    )


class PlacedSerializer(StrictSerializer):
    estancia = ChoiceField(TipoReforma, **OPTIONAL)


class MaterialSerializer(PlacedSerializer):
    categoria = ChoiceField(Categoria)
    codigo = StoredStringField()


class LimitSerializer(PlacedSerializer):
    obra = StoredStringField()


class AlcanceSerializer(StrictSerializer):
    solo = ListField(LimitSerializer(), required=False)
    sin = ListField(LimitSerializer(), required=False)


class ExtraSerializer(StrictSerializer):
    key = StoredStringField()
    label = StoredStringField()  # type: ignore[assignment]  # DRF moves fields off the class
    importe = IntegerField(0)
    cantidad = IntegerField(1, MAX_COUNT, required=False)
    opcional = BooleanField(required=False)
    cantidadDicha = BooleanField(required=False)
    estancias = ListField(ChoiceField(TipoReforma), required=False)
    enCadaEstancia = BooleanField(required=False)


class AjusteSerializer(PlacedSerializer):
    key = StoredStringField()
    label = StoredStringField()  # type: ignore[assignment]  # DRF moves fields off the class
    tipo = ChoiceField(TipoAjuste)
    valor = NumberField()
    motivo = StoredStringField()
    categoria = ChoiceField(Categoria, **OPTIONAL)


class EvidenciaSerializer(StrictSerializer):
    campo = StoredStringField()
    valor = StrictField()
    source = TextSourceSerializer()  # type: ignore[assignment]  # DRF moves fields off the class


class PreferencesSerializer(StrictSerializer):
    calidadGlobal = ChoiceField(Calidad)
    materialSelections = MapField(StoredStringField())
    materiales = ListField(MaterialSerializer(), required=False)
    estructural = BooleanField()
    obrasEstructurales = ListField(StoredStringField(), unique=True, required=False)
    urgencia = ChoiceField(Urgencia, allow_null=True)
    presupuestoTarget = IntegerField(0, MAX_CENTS, allow_null=True)
    m2Suelo = _area()
    superficies = ListField(EstanciaSerializer(), max_length=MAX_ROOMS, required=False)
    tabiques = IntegerField(1, MAX_COUNT, required=False)
    elementos = ListField(ExtraSerializer())
    estiloRender = _texts()
    ajustes = ListField(AjusteSerializer())
    alcance = AlcanceSerializer(required=False)
    descartados = _texts(required=False)
    materialesDescartados = _texts(required=False)
    porValorar = _texts(required=False)
    evidencias = ListField(EvidenciaSerializer(), required=False)
    confianza = ChoiceField(["baja", "media", "alta"])
    resumen = StoredStringField(allow_blank=True)
    camposFaltantes = _texts()

    def validate_materialSelections(self, selections: dict[str, str]) -> dict[str, str]:
        if unknown := selections.keys() - set(Categoria):
            raise ValidationError(f"No existe la categoría «{min(unknown)}».", code="unknown_key")
        return selections

    def validate_materialesDescartados(self, refused: list[str]) -> list[str]:
        if any(name.partition(".")[0] not in set(Categoria) for name in refused):
            raise ValidationError("Cada material lleva delante su categoría: encimera.marmol.", code="invalid")
        return refused
