"""Budgets as JSON. The firm's costs never leave through here."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from plano.budget.money import from_json_number, json_number
from plano.budget.prices import Rate
from plano.budget.result import BLANK, Apartado, BudgetResult, Medicion, Partida, Words
from plano.budget.tax import TaxRule
from plano.budget.values import evolve
from plano.budget.vocabulary import Capitulo, Origen, Unidad

Json = dict[str, Any]
E = TypeVar("E")
FACTORS = ("unidades", "largo", "ancho", "alto")


def budget_to_wire(budget: BudgetResult) -> Json:
    impuesto, (low, high) = budget.impuesto, budget.rango
    return {
        "partidas": [partida_to_wire(partida) for partida in budget.partidas],
        "subtotal": budget.subtotal,
        "impuesto": {"nombre": impuesto.nombre, "tipo": json_number(impuesto.tipo), "importe": impuesto.importe},
        "total": budget.total,
        "rango": {"min": low, "max": high},
        "materialesRender": list(budget.materiales_render),
        "avisos": [*budget.avisos, impuesto.motivo],
    }


def partida_to_wire(partida: Partida) -> Json:
    rate = partida.rate
    return {
        "key": partida.key,
        "capitulo": partida.capitulo.value,
        "label": partida.label,
        "cantidad": json_number(partida.cantidad),
        "unidad": partida.unidad.value,
        "precioUnitario": partida.precio_unitario,
        "importe": partida.importe,
        "opcional": partida.opcional,
        "origen": partida.origen.value,
        "porcentajeMateriales": partida.material_share,
        "materiales": partida.materiales,
        "manoDeObra": partida.mano_de_obra,
        "aportaCliente": partida.aporta_cliente,
        "estancia": partida.estancia,
        "obra": partida.work,
        "medicion": partida.medicion,
        "estimada": partida.estimada,
        "versionPrecio": rate
        and {
            "ref": rate.ref,
            "version": rate.version,
            "desde": rate.since.isoformat(),
            "precio": rate.precio,
            "porcentajeMateriales": rate.material_share,
        },
        "factorZona": json_number(partida.zone_factor),
        "palabras": [{"matched": w.matched, "span": {"start": w.start, "end": w.end}} for w in partida.words],
        "sustituye": list(partida.replaces),
        "recargo": optional_number(partida.surcharge),
        "aplicaA": list(partida.applies_to),
        "actuacion": partida.actuacion,
        "minimo": partida.minimum,
        "codigo": partida.codigo,
        "apartado": apartado_to_wire(partida.apartado),
        "texto": partida.texto,
        "mediciones": [medicion_to_wire(medicion) for medicion in partida.mediciones],
        "topeMaterial": partida.allowance,
        "porValorar": partida.por_valorar,
    }


def apartado_to_wire(apartado: Apartado | None) -> Json | None:
    if apartado is None:
        return None
    within = {"dentroDe": apartado_to_wire(apartado.parent)} if apartado.parent else {}
    return {"codigo": apartado.codigo, "nombre": apartado.label} | within


def apartado_from_wire(data: Json | None) -> Apartado | None:
    return Apartado(data["codigo"], data["nombre"], apartado_from_wire(data.get("dentroDe"))) if data else None


def medicion_to_wire(medicion: Medicion) -> Json:
    return {"comentario": medicion.comentario} | {name: optional_number(getattr(medicion, name)) for name in FACTORS}


def medicion_from_wire(data: Json) -> Medicion:
    return Medicion(data["comentario"], *(optional_decimal(data[name]) for name in FACTORS))


def partida_from_wire(data: Json) -> Partida:
    """Lines stored before a partida had a code, a chapter of its own or a description lack those keys."""
    rate = data["versionPrecio"]
    return evolve(
        BLANK,
        key=data["key"],
        capitulo=Capitulo(data["capitulo"]),
        label=data["label"],
        cantidad=from_json_number(data["cantidad"]),
        unidad=Unidad(data["unidad"]),
        precio_unitario=data["precioUnitario"],
        origen=Origen(data["origen"]),
        material_share=data["porcentajeMateriales"],
        opcional=data["opcional"],
        aporta_cliente=data["aportaCliente"],
        estancia=data["estancia"],
        medicion=data["medicion"],
        estimada=data["estimada"],
        rate=rate
        and Rate(
            rate["ref"],
            rate["version"],
            date.fromisoformat(rate["desde"]),
            rate["precio"],
            rate["porcentajeMateriales"],
        ),
        zone_factor=from_json_number(data["factorZona"]),
        words=tuple(Words(w["matched"], w["span"]["start"], w["span"]["end"]) for w in data["palabras"]),
        work=data["obra"],
        replaces=tuple(data["sustituye"]),
        surcharge=optional_decimal(data["recargo"]),
        applies_to=tuple(data["aplicaA"]),
        actuacion=data["actuacion"],
        minimum=data["minimo"],
        codigo=data.get("codigo", ""),
        apartado=apartado_from_wire(data.get("apartado")),
        texto=data.get("texto", ""),
        mediciones=tuple(map(medicion_from_wire, data.get("mediciones", ()))),
        allowance=data.get("topeMaterial"),
        por_valorar=data.get("porValorar", False),
    )


def tax_rule_to_wire(rule: TaxRule) -> Json:
    return {
        "nombre": rule.nombre,
        "tipo": optional_number(rule.rate),
        "tipoReducido": optional_number(rule.reduced_rate),
        "condiciones": list(rule.conditions),
        "topeMateriales": optional_number(rule.max_material_share),
        "margen": rule.margin,
        "motivo": rule.reason,
    }


def tax_rule_from_wire(data: Json) -> TaxRule:
    return TaxRule(
        data["nombre"],
        optional_decimal(data["tipo"]),
        optional_decimal(data["tipoReducido"]),
        tuple(data["condiciones"]),
        optional_decimal(data["topeMateriales"]),
        data.get("margen"),
        data.get("motivo", ""),
    )


def optional_number(quantity: Decimal | None) -> int | float | None:
    return None if quantity is None else json_number(quantity)


def optional_decimal(number: float | Decimal | None) -> Decimal | None:
    return None if number is None else from_json_number(number)


def optional_member(enum: Callable[[str], E], value: str | None) -> E | None:
    return None if value is None else enum(value)


def optional_value(member: str | None) -> str | None:
    return None if member is None else str(member)
