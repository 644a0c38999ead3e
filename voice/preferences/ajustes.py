"""The fourth lever: which ajuste rules a wish sets off, and the line that each becomes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from plano.budget.lines import SUPPLY, Pricer
from plano.budget.money import figure
from plano.budget.prices import AjusteRule, PriceBook
from plano.budget.result import SITE, Partida
from plano.budget.surfaces import WORKS_OF_SURFACE
from plano.budget.vocabulary import Capitulo, Categoria, Origen, TipoAjuste, Unidad
from voice.preferences.shapes import PreferenceAjuste


def rules_for(trigger: str, book: PriceBook) -> list[AjusteRule]:
    return [rule for rule in book.ajustes.values() if rule.active and trigger in rule.triggers]


def follows_a_material(rule: AjusteRule) -> bool:
    return any("." in trigger for trigger in rule.triggers)


def ajuste_of(
    rule: AjusteRule, rooms: tuple[str, ...] = (), surface: Categoria | None = None
) -> PreferenceAjuste | None:
    """The ajuste that a rule gives, or None where the firm has set no amount for it."""
    valor = rule.factor if rule.tipo is TipoAjuste.FACTOR else Decimal(rule.rate.precio)
    return PreferenceAjuste(rule.key, rule.label, rule.tipo, valor, rule.motivo, rooms, surface) if valor else None


def ajuste_line(ajustes: Sequence[PreferenceAjuste], lines: Sequence[Partida], pricer: Pricer) -> Partida | None:
    """One line for all the times that one rule was set off; None if the job has none of the lines it concerns."""
    ajuste = ajustes[0]
    rule = pricer.book.ajustes[ajuste.key]
    concerned = _concerned(ajustes, rule, lines, pricer) if rule.works else []
    if not (concerned if rule.works else lines):
        return None
    rate, is_factor = rule.rate, ajuste.tipo is TipoAjuste.FACTOR
    percent = (ajuste.valor - 1) * 100
    base = f"la mano de obra de {_names(concerned)}" if concerned else "toda la obra"
    return Partida(
        key=f"ajuste.{rule.key}",
        capitulo=concerned[0].capitulo if concerned else Capitulo.VARIOS,
        label=f"{ajuste.label} ({figure(percent)} %)" if is_factor else ajuste.label,
        cantidad=Decimal(1),
        unidad=Unidad.PA,
        precio_unitario=0 if is_factor else pricer.in_zone(rate.precio),
        origen=Origen.AJUSTE,
        material_share=rate.material_share,
        medicion=f"{ajuste.motivo} Es el {figure(percent)} % de {base}." if is_factor else ajuste.motivo,
        rate=rate,
        zone_factor=Decimal(1) if is_factor else pricer.zone_factor,
        surcharge=percent if is_factor else None,
        applies_to=tuple(line.key for line in concerned),
        actuacion=concerned[0].actuacion if len({line.actuacion for line in concerned}) == 1 else SITE,
    )


def _concerned(
    ajustes: Iterable[PreferenceAjuste], rule: AjusteRule, lines: Sequence[Partida], pricer: Pricer
) -> list[Partida]:
    places = set[tuple[str, str]]()
    for ajuste in ajustes:
        named = [plan for plan in pricer.inputs.rooms if not ajuste.rooms or plan.room.id in ajuste.rooms]
        # "Parquet en espiga" concerns the rooms that get the parquet.
        plans = [plan for plan in named if ajuste.surface in plan.finishes] or named
        works = rule.works & WORKS_OF_SURFACE[ajuste.surface] if ajuste.surface else rule.works
        places |= {(name, work) for name in ("", *(plan.room.name for plan in plans)) for work in works}
    return [line for line in lines if (line.estancia, line.work) in places and not line.key.endswith(f".{SUPPLY}")]


def _names(lines: Iterable[Partida]) -> str:
    return "; ".join(f"«{line.label}» ({line.estancia.lower()})" if line.estancia else line.label for line in lines)
