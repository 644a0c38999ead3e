"""What goes into an extractor and what comes out, with their camelCase wire forms."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Self

from interpretation.text.evidence import TextSource
from plano.budget.money import from_json_number, json_number
from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural, TipoAjuste, TipoReforma, Urgencia
from plano.budget.wire import Json, optional_decimal, optional_number

REQUIRED_FIELDS = {
    "tipoReforma": "Tipo de reforma",
    "m2Suelo": "Superficie",
    "calidad": "Calidad",
    "estructural": "Obra estructural",
    "urgencia": "Urgencia",
    "presupuestoTarget": "Presupuesto objetivo",
    "tasteText": "Cómo lo imagina",
}
"""RF-C-15, with the name that people see for each."""


@dataclass(frozen=True, slots=True)
class RawCallData:
    tipo_reforma: TipoReforma
    m2_suelo: Decimal | None = None
    calidad: Calidad | None = None
    estructural: bool | None = None
    urgencia: Urgencia | None = None
    presupuesto_target: int | None = None
    """In cents, tax included."""
    taste_text: str = ""
    provincia: str | None = None
    """Its INE code."""
    otras_estancias: tuple[Estancia, ...] = ()

    def estancias(self, m2_suelo: Decimal | None, areas: tuple[Estancia, ...]) -> tuple[Estancia, ...]:
        """The job's rooms, with the sizes that were read or confirmed."""
        said = {room.tipo: room.m2 for room in areas}
        others = [Estancia(room.tipo, room.m2 or said.get(room.tipo)) for room in self.otras_estancias]
        return (Estancia(self.tipo_reforma, m2_suelo or self.m2_suelo), *others)

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        return cls(
            tipo_reforma=TipoReforma(data["tipoReforma"]),
            m2_suelo=optional_decimal(data.get("m2Suelo")),
            calidad=_optional(Calidad, data.get("calidad")),
            estructural=data.get("estructural"),
            urgencia=_optional(Urgencia, data.get("urgencia")),
            presupuesto_target=data.get("presupuestoTarget"),
            taste_text=data.get("tasteText") or "",
            provincia=data.get("provincia") or None,
            otras_estancias=_estancias_from_wire(data.get("otrasEstancias")),
        )

    def to_wire(self) -> Json:
        return {
            "tipoReforma": self.tipo_reforma.value,
            "m2Suelo": optional_number(self.m2_suelo),
            "calidad": _value(self.calidad),
            "estructural": self.estructural,
            "urgencia": _value(self.urgencia),
            "presupuestoTarget": self.presupuesto_target,
            "tasteText": self.taste_text,
            "provincia": self.provincia,
            "otrasEstancias": _estancias_to_wire(self.otras_estancias),
        }


@dataclass(frozen=True, slots=True)
class MaterialChoice:
    categoria: Categoria
    codigo: str
    room: TipoReforma | None = None
    """The room that it was said of; without one it goes to the rooms that it suits."""


@dataclass(frozen=True, slots=True)
class PreferenceExtra:
    key: str
    label: str
    importe: int
    """For the whole extra as measured, before the zone factor."""
    cantidad: int = 1
    opcional: bool = False
    counted: bool = False
    """Whether `cantidad` was said: "una ventana" is one window, and "ventanas nuevas" is all of them."""
    rooms: tuple[TipoReforma, ...] = ()
    each_room: bool = False
    """One for each of those rooms: "armarios en los dormitorios"."""


@dataclass(frozen=True, slots=True)
class PreferenceAjuste:
    key: str
    label: str
    tipo: TipoAjuste
    valor: Decimal
    """A factor, or cents."""
    motivo: str
    room: TipoReforma | None = None
    surface: Categoria | None = None


@dataclass(frozen=True, slots=True)
class Limit:
    """A `Trabajo` or an element's key that the job is limited to, or leaves out."""

    obra: str
    room: TipoReforma | None = None


@dataclass(frozen=True, slots=True)
class Evidencia:
    campo: str
    valor: str | int | float | bool
    source: TextSource


@dataclass(frozen=True, slots=True)
class AbstractedPreferences:
    calidad_global: Calidad = Calidad.MEDIA
    materials: tuple[MaterialChoice, ...] = ()
    estructural: bool = False
    obras_estructurales: tuple[ObraEstructural, ...] = ()
    urgencia: Urgencia | None = None
    presupuesto_target: int | None = None
    m2_suelo: Decimal | None = None
    areas: tuple[Estancia, ...] = ()
    """Sizes that the text gave for the job's other rooms."""
    tabiques: int = 1
    elementos: tuple[PreferenceExtra, ...] = ()
    estilo_render: tuple[str, ...] = ()
    ajustes: tuple[PreferenceAjuste, ...] = ()
    only: tuple[Limit, ...] = ()
    without: tuple[Limit, ...] = ()
    descartados: tuple[str, ...] = ()
    refused_materials: tuple[str, ...] = ()
    """The discarded materials with their surface, as `encimera.marmol`."""
    por_valorar: tuple[str, ...] = ()
    evidencias: tuple[Evidencia, ...] = ()
    confianza: str = "baja"
    resumen: str = ""
    campos_faltantes: tuple[str, ...] = ()
    unknown_words: tuple[str, ...] = field(default=(), compare=False)
    """For the workbench's queue. They are no preference, so they stay off the wire."""

    @property
    def material_selections(self) -> dict[Categoria, str]:
        """The first choice for each category."""
        selections: dict[Categoria, str] = {}
        for choice in self.materials:
            selections.setdefault(choice.categoria, choice.codigo)
        return selections

    def estancias(self, raw: RawCallData) -> tuple[Estancia, ...]:
        return raw.estancias(self.m2_suelo, self.areas)

    def sources(self, campo: str, valor: object) -> list[TextSource]:
        return [proof.source for proof in self.evidencias if proof.campo == campo and proof.valor == valor]

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        materials = data.get("materiales") or [
            {"categoria": categoria, "codigo": codigo} for categoria, codigo in data["materialSelections"].items()
        ]
        alcance = data.get("alcance", {})
        return cls(
            calidad_global=Calidad(data["calidadGlobal"]),
            materials=tuple(MaterialChoice(Categoria(m["categoria"]), m["codigo"], _room(m)) for m in materials),
            estructural=data["estructural"],
            obras_estructurales=tuple(map(ObraEstructural, data.get("obrasEstructurales", ()))),
            urgencia=_optional(Urgencia, data["urgencia"]),
            presupuesto_target=data["presupuestoTarget"],
            m2_suelo=optional_decimal(data.get("m2Suelo")),
            areas=_estancias_from_wire(data.get("superficies")),
            tabiques=data.get("tabiques", 1),
            elementos=tuple(map(_extra_from_wire, data["elementos"])),
            estilo_render=tuple(data["estiloRender"]),
            ajustes=tuple(map(_ajuste_from_wire, data["ajustes"])),
            only=tuple(Limit(limit["obra"], _room(limit)) for limit in alcance.get("solo", ())),
            without=tuple(Limit(limit["obra"], _room(limit)) for limit in alcance.get("sin", ())),
            descartados=tuple(data.get("descartados", ())),
            refused_materials=tuple(data.get("materialesDescartados", ())),
            por_valorar=tuple(data.get("porValorar", ())),
            evidencias=tuple(
                Evidencia(proof["campo"], proof["valor"], TextSource.from_wire(proof["source"]))
                for proof in data.get("evidencias", ())
            ),
            confianza=data["confianza"],
            resumen=data["resumen"],
            campos_faltantes=tuple(data["camposFaltantes"]),
        )

    def to_wire(self) -> Json:
        return {
            "calidadGlobal": self.calidad_global.value,
            "materialSelections": {categoria.value: codigo for categoria, codigo in self.material_selections.items()},
            "materiales": [
                {"categoria": m.categoria.value, "codigo": m.codigo, "estancia": _value(m.room)} for m in self.materials
            ],
            "estructural": self.estructural,
            "obrasEstructurales": [obra.value for obra in self.obras_estructurales],
            "urgencia": _value(self.urgencia),
            "presupuestoTarget": self.presupuesto_target,
            "m2Suelo": optional_number(self.m2_suelo),
            "superficies": _estancias_to_wire(self.areas),
            "tabiques": self.tabiques,
            "elementos": list(map(_extra_to_wire, self.elementos)),
            "estiloRender": list(self.estilo_render),
            "ajustes": list(map(_ajuste_to_wire, self.ajustes)),
            "alcance": {
                name: [{"obra": limit.obra, "estancia": _value(limit.room)} for limit in limits]
                for name, limits in (("solo", self.only), ("sin", self.without))
            },
            "descartados": list(self.descartados),
            "materialesDescartados": list(self.refused_materials),
            "porValorar": list(self.por_valorar),
            "evidencias": [{"campo": e.campo, "valor": e.valor, "source": e.source.to_wire()} for e in self.evidencias],
            "confianza": self.confianza,
            "resumen": self.resumen,
            "camposFaltantes": list(self.campos_faltantes),
        }


def _estancias_to_wire(rooms: tuple[Estancia, ...]) -> list[Json]:
    return [{"tipoReforma": room.tipo.value, "m2Suelo": optional_number(room.m2)} for room in rooms]


def _estancias_from_wire(rooms: list[Json] | None) -> tuple[Estancia, ...]:
    return tuple(Estancia(TipoReforma(r["tipoReforma"]), optional_decimal(r.get("m2Suelo"))) for r in rooms or ())


def _extra_to_wire(extra: PreferenceExtra) -> Json:
    return {
        "key": extra.key,
        "label": extra.label,
        "importe": extra.importe,
        "cantidad": extra.cantidad,
        "opcional": extra.opcional,
        "cantidadDicha": extra.counted,
        "estancias": [room.value for room in extra.rooms],
        "enCadaEstancia": extra.each_room,
    }


def _extra_from_wire(data: Json) -> PreferenceExtra:
    cantidad = data.get("cantidad", 1)
    counted, rooms = data.get("cantidadDicha", cantidad > 1), tuple(map(TipoReforma, data.get("estancias", ())))
    opcional, each_room = data.get("opcional", False), data.get("enCadaEstancia", False)
    return PreferenceExtra(data["key"], data["label"], data["importe"], cantidad, opcional, counted, rooms, each_room)


def _ajuste_to_wire(ajuste: PreferenceAjuste) -> Json:
    return {
        "key": ajuste.key,
        "label": ajuste.label,
        "tipo": ajuste.tipo.value,
        "valor": json_number(ajuste.valor),
        "motivo": ajuste.motivo,
        "estancia": _value(ajuste.room),
        "categoria": _value(ajuste.surface),
    }


def _ajuste_from_wire(data: Json) -> PreferenceAjuste:
    tipo, valor = TipoAjuste(data["tipo"]), from_json_number(data["valor"])
    surface = _optional(Categoria, data.get("categoria"))
    return PreferenceAjuste(data["key"], data["label"], tipo, valor, data["motivo"], _room(data), surface)


def _room(data: Json) -> TipoReforma | None:
    return _optional(TipoReforma, data.get("estancia"))


def _optional(enum: Any, value: str | None) -> Any:
    return None if value is None else enum(value)


def _value(member: str | None) -> str | None:
    return None if member is None else str(member)
