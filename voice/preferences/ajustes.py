"""The fourth lever: which ajuste rules a wish sets off, and the line that each becomes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from plano.budget.engine import Pricer
from plano.budget.money import figure
from plano.budget.prices import AjusteRule, PriceBook
from plano.budget.result import Partida
from plano.budget.takeoff import WORKS_OF_SURFACE
from plano.budget.vocabulary import Capitulo, Categoria, Origen, TipoAjuste, TipoReforma, Unidad
from voice.preferences.placement import rooms_called
from voice.preferences.shapes import PreferenceAjuste


def rules_for(trigger: str, book: PriceBook) -> list[AjusteRule]:
    return [rule for rule in book.ajustes.values() if rule.active and trigger in rule.triggers]


def follows_a_material(rule: AjusteRule) -> bool:
    return any("." in trigger for trigger in rule.triggers)


def ajuste_of(
    rule: AjusteRule, room: TipoReforma | None = None, surface: Categoria | None = None
) -> PreferenceAjuste | None:
    """None where the firm has given the rule no amount."""
    valor = rule.factor if rule.tipo is TipoAjuste.FACTOR else Decimal(rule.rate.precio)
    return PreferenceAjuste(rule.key, rule.label, rule.tipo, valor, rule.motivo, room, surface) if valor else None


def ajuste_line(ajustes: Sequence[PreferenceAjuste], lines: Sequence[Partida], pricer: Pricer) -> Partida | None:
    """One line for all the times that one rule was set off; None if the job has none of the lines it concerns."""
    ajuste = ajustes[0]
    rule = pricer.book.ajustes[ajuste.key]
    keys = _keys(ajustes, rule, pricer)
    concerned = [line for line in lines if line.key in keys]
    if rule.works and not concerned:
        return None
    rate, is_factor = pricer.rate(rule.rate), ajuste.tipo is TipoAjuste.FACTOR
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
    )


def _keys(ajustes: Iterable[PreferenceAjuste], rule: AjusteRule, pricer: Pricer) -> set[str]:
    keys = {f"obra.{work}" for work in rule.works}
    for ajuste in ajustes:
        jobs = pricer.inputs.rooms
        named = rooms_called(ajuste.room, [job.room for job in jobs])
        # "Parquet en espiga" concerns the rooms that get the parquet.
        rooms = [job.room for job in jobs if job.room in named and ajuste.surface in job.finishes] or named
        works = rule.works & WORKS_OF_SURFACE[ajuste.surface] if ajuste.surface else rule.works
        keys |= {f"{room.id}.{work}" for room in rooms for work in works}
    return keys


def _names(lines: Iterable[Partida]) -> str:
    return "; ".join(f"«{line.label}» ({line.estancia.lower()})" if line.estancia else line.label for line in lines)
