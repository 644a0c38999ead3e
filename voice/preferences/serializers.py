"""The closed wire shapes around an extractor: `RawCallData` in, `AbstractedPreferences` out."""

from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.fields import JSONField

from interpretation.contract.evidence_serializers import TextSourceSerializer
from interpretation.text.folding import fold
from plano.api.strict import (
    BooleanField,
    ChoiceField,
    IntegerField,
    ListField,
    MapField,
    NumberField,
    StoredStringField,
    StrictField,
    StrictSerializer,
)
from plano.budget.limits import (
    MAX_CENTS,
    MAX_COUNT,
    MAX_HEIGHT,
    MAX_JOBS,
    MAX_M2,
    MAX_MEASURED_ROOMS,
    MAX_QUANTITY,
    MAX_ROOMS,
    MAX_TEXT,
    MIN_HEIGHT,
    MIN_M2,
)
from plano.budget.provinces import PROVINCE_NAMES
from plano.budget.recipe_checks import JOB_UNITS
from plano.budget.rooms import SINGLE_ROOMS
from plano.budget.vocabulary import (
    Autor,
    Calidad,
    Categoria,
    Extension,
    Parte,
    TipoAjuste,
    TipoReforma,
    Unidad,
    Urgencia,
)
from voice.preferences.wire import VERSION

MAX_KEY = 60
MAX_CHANGES = 2000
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


class AnswersSerializer(EstanciaSerializer):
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


class FormDataSerializer(AnswersSerializer):
    autor = ChoiceField(Autor, help_text="Del texto. Solo el de la empresa pone precios.", **OPTIONAL)


class LlamadaSerializer(StrictSerializer):
    formulario = FormDataSerializer()
    cambios = ListField(JSONField(), max_length=MAX_CHANGES)


class RawCallDataSerializer(FormDataSerializer):
    llamada = LlamadaSerializer(help_text="Tal como la da `plano call`.", **OPTIONAL)


class PlacedSerializer(StrictSerializer):
    estancia = ChoiceField(TipoReforma, **OPTIONAL)


class MaterialSerializer(PlacedSerializer):
    categoria = ChoiceField(Categoria)
    codigo = StoredStringField()


class RestrictionSerializer(PlacedSerializer):
    obra = StoredStringField()


class AlcanceSerializer(StrictSerializer):
    solo = ListField(RestrictionSerializer(), required=False)
    sin = ListField(RestrictionSerializer(), required=False)


class ExtraSerializer(StrictSerializer):
    key = StoredStringField()
    label = StoredStringField()  # type: ignore[assignment]  # DRF moves fields off the class
    importe = IntegerField(0)
    cantidad = IntegerField(1, MAX_COUNT * MAX_JOBS, required=False)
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


class ProposalSerializer(StrictSerializer):
    """The spec's shape, which has no rooms or jobs of its own."""

    calidadGlobal = ChoiceField(Calidad)
    materialSelections = MapField(StoredStringField())
    materiales = ListField(MaterialSerializer(), required=False)
    estructural = BooleanField()
    obrasEstructurales = ListField(StoredStringField(), unique=True, required=False)
    urgencia = ChoiceField(Urgencia, allow_null=True)
    presupuestoTarget = IntegerField(0, MAX_CENTS, allow_null=True)
    m2Suelo = _area()
    superficies = ListField(EstanciaSerializer(), max_length=MAX_MEASURED_ROOMS, required=False)
    tabiques = IntegerField(1, MAX_COUNT * MAX_JOBS, required=False)
    elementos = ListField(ExtraSerializer(), max_length=MAX_JOBS)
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


def _room_ids() -> ListField:
    return ListField(StoredStringField(), max_length=MAX_MEASURED_ROOMS, unique=True)


class RoomSerializer(StrictSerializer):
    id = StoredStringField(max_length=MAX_KEY)
    tipo = ChoiceField(SINGLE_ROOMS)
    nombre = StoredStringField(max_length=MAX_TEXT, allow_blank=True)
    m2 = NumberField(float(MIN_M2), int(MAX_M2), allow_null=True)
    largo = NumberField(above=0, maximum=int(MAX_M2), allow_null=True)
    ancho = NumberField(above=0, maximum=int(MAX_M2), allow_null=True)
    alto = NumberField(float(MIN_HEIGHT), int(MAX_HEIGHT), allow_null=True)
    calidad = ChoiceField(Calidad, allow_null=True)
    enVivienda = BooleanField()
    anadida = BooleanField()


class ActuacionSerializer(StrictSerializer):
    id = StoredStringField()
    key = StoredStringField(max_length=MAX_KEY)
    label = StoredStringField(allow_blank=True)  # type: ignore[assignment]  # DRF moves fields off the class
    cantidad = NumberField(0)
    unidad = ChoiceField(JOB_UNITS)
    cantidadDicha = BooleanField()
    estancias = _room_ids()
    opcional = BooleanField()
    aportaCliente = BooleanField()
    largo = NumberField(above=0, maximum=int(MAX_QUANTITY), allow_null=True)
    varios = BooleanField()
    veces = IntegerField(1, MAX_COUNT)
    parte = ChoiceField(Parte, allow_null=True)
    medida = StoredStringField(max_length=MAX_KEY, allow_blank=True)
    precio = IntegerField(0, MAX_CENTS, **OPTIONAL)
    tantoAlzado = BooleanField(required=False)
    adicional = BooleanField(required=False)
    palabras = ListField(TextSourceSerializer())
    completa = BooleanField()
    estructural = BooleanField()
    alias = StoredStringField(allow_blank=True)
    importe = IntegerField(0, allow_null=True)


class OwnLineSerializer(StrictSerializer):
    label = StoredStringField(max_length=MAX_TEXT)  # type: ignore[assignment]  # DRF moves fields off the class
    cantidad = NumberField(above=0, maximum=int(MAX_QUANTITY))
    unidad = ChoiceField(Unidad)
    precio = IntegerField(0, MAX_CENTS)
    palabras = ListField(TextSourceSerializer())


class ExclusionSerializer(StrictSerializer):
    key = StoredStringField()
    estancias = _room_ids()
    seQueda = BooleanField()
    alias = StoredStringField(allow_blank=True)


class RoomsMaterialSerializer(MaterialSerializer):
    estancias = _room_ids()


class RoomsAjusteSerializer(AjusteSerializer):
    estancias = _room_ids()


class PreferencesSerializer(ProposalSerializer):
    """The whole wire form: the brief, and the spec's keys as views of it, which an extractor may leave out."""

    version = IntegerField(VERSION, VERSION)
    extension = ChoiceField(Extension, required=False)
    materialSelections = MapField(StoredStringField(), required=False)
    estructural = BooleanField(required=False)
    elementos = ListField(ExtraSerializer(), max_length=MAX_JOBS, required=False)
    extensionSupuesta = BooleanField()
    actuaciones = ListField(ActuacionSerializer(), max_length=MAX_JOBS + MAX_MEASURED_ROOMS)
    estancias = ListField(RoomSerializer(), min_length=1, max_length=MAX_MEASURED_ROOMS)
    m2Vivienda = NumberField(float(MIN_M2), int(MAX_M2), allow_null=True)
    exclusiones = ListField(ExclusionSerializer())
    conceptos = ListField(OwnLineSerializer(), max_length=MAX_JOBS, required=False)
    materiales = ListField(RoomsMaterialSerializer())
    m2Suelo = NumberField(float(MIN_M2), int(MAX_M2), allow_null=True)
    ajustes = ListField(RoomsAjusteSerializer())
    descartados = _texts()
    materialesDescartados = _texts()
    porValorar = _texts()
    evidencias = ListField(EvidenciaSerializer())
