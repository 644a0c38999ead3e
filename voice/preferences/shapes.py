"""What goes into an extractor and what comes out. `wire` has the JSON form of the latter."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.inputs import Job
from plano.budget.prices import PriceBook
from plano.budget.rooms import Estancia, Room, measure_rooms
from plano.budget.vocabulary import Autor, Calidad, Categoria, Extension, TipoAjuste, TipoReforma, Unidad, Urgencia
from plano.budget.wire import Json, optional_decimal, optional_member, optional_number, optional_value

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
OWN = "propio"
"""What the partida of an `OwnLine` has for its actuación, and before its key."""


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
    """The province's INE code."""
    otras_estancias: tuple[Estancia, ...] = ()
    extension: Extension | None = None
    trabajos: tuple[str, ...] = ()
    """The keys of the recipes that were ticked on the form."""
    autor: Autor = Autor.CLIENTE
    """Who wrote the text. Only the firm's own text sets prices."""
    llamada: "Llamada | None" = None
    """After a call the other fields tell where it has left things, and this tells how."""

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        others = data.get("otrasEstancias") or ()
        return cls(
            tipo_reforma=TipoReforma(data["tipoReforma"]),
            m2_suelo=optional_decimal(data.get("m2Suelo")),
            calidad=optional_member(Calidad, data.get("calidad")),
            estructural=data.get("estructural"),
            urgencia=optional_member(Urgencia, data.get("urgencia")),
            presupuesto_target=data.get("presupuestoTarget"),
            taste_text=data.get("tasteText") or "",
            provincia=data.get("provincia") or None,
            otras_estancias=tuple(
                Estancia(TipoReforma(room["tipoReforma"]), optional_decimal(room.get("m2Suelo"))) for room in others
            ),
            extension=optional_member(Extension, data.get("extension")),
            trabajos=tuple(data.get("trabajos") or ()),
            llamada=Llamada.from_wire(data["llamada"]) if data.get("llamada") else None,
            autor=Autor(data.get("autor") or Autor.CLIENTE),
        )

    def to_wire(self) -> Json:
        by_the_firm = {"autor": self.autor.value} if self.autor is Autor.EMPRESA else {}
        return {
            "tipoReforma": self.tipo_reforma.value,
            "m2Suelo": optional_number(self.m2_suelo),
            "calidad": optional_value(self.calidad),
            "estructural": self.estructural,
            "urgencia": optional_value(self.urgencia),
            "presupuestoTarget": self.presupuesto_target,
            "tasteText": self.taste_text,
            "provincia": self.provincia,
            "otrasEstancias": [
                {"tipoReforma": room.tipo.value, "m2Suelo": optional_number(room.m2)} for room in self.otras_estancias
            ],
            "extension": optional_value(self.extension),
            "trabajos": list(self.trabajos),
            **by_the_firm,
            **({"llamada": self.llamada.to_wire()} if self.llamada else {}),
        }


@dataclass(frozen=True, slots=True)
class Llamada:
    """The form as it was before any call, and the changes to its job that the calls have made, in their wire form."""

    form: RawCallData
    changes: tuple[Json, ...] = ()

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        return cls(RawCallData.from_wire(data["formulario"]), tuple(data["cambios"]))

    def to_wire(self) -> Json:
        return {"formulario": self.form.to_wire(), "cambios": list(self.changes)}


@dataclass(frozen=True, slots=True)
class Setting:
    """What preferences are read and changed against."""

    raw: RawCallData
    lexicon: Lexicon
    book: PriceBook


@dataclass(frozen=True)
class Actuacion(Job):
    """One job in the firm's terms."""

    words: tuple[TextSource, ...] = ()
    """The words that ask for the job, its name first. Empty if it comes from the form or the panel."""

    # What follows from the recipe and the rooms; `completed` works it out.
    label: str = ""
    unidad: Unidad = Unidad.UD
    cantidad: Decimal = Decimal(0)
    whole: bool = False
    structural: bool = False
    alias: str = ""
    importe: int | None = None
    """The recipe's own price for that `cantidad`, before the zone factor. Those that have one are the `elementos`."""


@dataclass(frozen=True)
class OwnLine:
    """Something that no recipe covers, at the price that the firm said."""

    label: str
    cantidad: Decimal
    unidad: Unidad
    precio: int
    words: tuple[TextSource, ...] = ()


@dataclass(frozen=True)
class Exclusion:
    """A recipe or a work that the other jobs go without."""

    key: str
    rooms: tuple[str, ...] = ()
    """None means all."""
    kept: bool = False
    """Whether the existing thing stays, so nothing is put in its place."""
    alias: str = ""
    """The excluded job's name in `alcance`, which `completed` works out."""


@dataclass(frozen=True)
class MaterialChoice:
    categoria: Categoria
    codigo: str
    rooms: tuple[str, ...] = ()
    """The rooms that it was said of; with none it goes to those that it suits."""


@dataclass(frozen=True)
class PreferenceAjuste:
    key: str
    label: str
    tipo: TipoAjuste
    valor: Decimal
    """A factor, or cents."""
    motivo: str
    rooms: tuple[str, ...] = ()
    surface: Categoria | None = None


@dataclass(frozen=True)
class Evidencia:
    campo: str
    valor: str | int | float | bool
    source: TextSource


@dataclass(frozen=True)
class AbstractedPreferences:
    calidad_global: Calidad = Calidad.MEDIA
    rooms: tuple[Estancia, ...] = ()
    """Individuals, each with its id. A home is its rooms."""
    home_m2: Decimal | None = None
    actuaciones: tuple[Actuacion, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    own_lines: tuple[OwnLine, ...] = ()
    assumed: bool = False
    """Nobody has said whether the renovation is whole, and the text leaves doubt."""
    materials: tuple[MaterialChoice, ...] = ()
    urgencia: Urgencia | None = None
    presupuesto_target: int | None = None
    m2_suelo: Decimal | None = None
    """The size of what the form declares."""
    estilo_render: tuple[str, ...] = ()
    ajustes: tuple[PreferenceAjuste, ...] = ()
    descartados: tuple[str, ...] = ()
    refused_materials: tuple[str, ...] = ()
    """The discarded materials with their surface, as `encimera.marmol`."""
    por_valorar: tuple[str, ...] = ()
    evidencias: tuple[Evidencia, ...] = ()
    """The evidence for everything but the jobs, which keep their own words."""
    confianza: str = "baja"
    resumen: str = ""
    campos_faltantes: tuple[str, ...] = ()
    unknown_words: tuple[str, ...] = field(default=(), compare=False)
    """For the workbench's queue. They are no preference, so they stay off the wire."""

    @property
    def extension(self) -> Extension:
        whole = any(job.whole and not job.opcional for job in self.actuaciones)
        return Extension.COMPLETA if whole else Extension.PARCIAL

    @property
    def estructural(self) -> bool:
        return any(job.structural and not job.opcional for job in self.actuaciones)

    @property
    def material_selections(self) -> dict[Categoria, str]:
        """The first choice for each category."""
        selections: dict[Categoria, str] = {}
        for choice in self.materials:
            selections.setdefault(choice.categoria, choice.codigo)
        return selections

    @property
    def measured_rooms(self) -> tuple[Room, ...]:
        return measure_rooms(self.rooms, self.home_m2)

    @property
    def touched_rooms(self) -> tuple[Room, ...]:
        """The rooms that some job is done in."""
        ids = {room for job in self.actuaciones for room in job.rooms}
        return tuple(room for room in self.measured_rooms if room.id in ids)

    @property
    def whole_rooms(self) -> frozenset[str]:
        """The ids of those that get a whole renovation."""
        return frozenset(room for job in self.actuaciones if job.whole and not job.opcional for room in job.rooms)

    def job(self, job_id: str) -> Actuacion | None:
        return next((job for job in self.actuaciones if job.id == job_id), None)

    def sources(self, campo: str, valor: object) -> list[TextSource]:
        return [proof.source for proof in self.evidencias if proof.campo == campo and proof.valor == valor]
