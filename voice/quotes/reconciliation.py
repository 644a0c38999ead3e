"""Laying the engine's new lines over the stored ones, without losing what a person did to them."""

from collections.abc import Collection, Iterable, Sequence

from plano.budget.money import from_json_number
from plano.budget.result import Partida
from plano.budget.vocabulary import Origen
from plano.budget.wire import Json, partida_from_wire, partida_to_wire
from voice.preferences.shapes import OWN
from voice.quotes.models import PRICE_FACTOR, Concepto, Quote

ORPHANED = "El cálculo ya no incluye este concepto. Se conserva porque lo editaste: quítalo si sobra."
OTHER_PRICE = "El material o la calidad han cambiado desde que editaste este concepto: revisa su texto y su precio."


def stored_form(partida: Partida) -> Json:
    """The wire form, with the costs that the wire leaves out."""
    return partida_to_wire(partida) | {
        "coste": partida.listed_cost,
        "costeVersion": partida.rate and partida.rate.coste,
    }


def edits_after(row: Concepto, values: Json) -> Json:
    """A concepto's edits with the new values added, less what only repeats the computed line."""
    line = partida_from_wire(row.computed)
    if "cantidad" in values and not values.get("mediciones"):
        values = values | {"mediciones": []}
    edits, computed = row.edits | values, stored_form(line) | row.computed
    if "precioUnitario" in values:
        edits.pop(PRICE_FACTOR, None)
    # These would go on moving, or stay missing, if they were left to the computed line.
    pinned = {"cantidad"} if edits.get("mediciones") else set()
    if line.por_valorar or line.surcharge is not None or line.minimum is not None:
        pinned.add("precioUnitario")
    return {name: value for name, value in edits.items() if name in pinned or value != computed.get(name)}


def untouched_jobs(stored: Iterable[Concepto], before: Iterable[Partida], after: Collection[Partida]) -> set[str]:
    """The jobs for which the engine gives the same lines before and after a change, in the stored lines' zone."""
    old, new = _by_job(before), _by_job(after)
    zones = {line.key: line.zone_factor for line in after}
    lines = [row.computed for row in stored if _is_given(row)]
    rezoned = {
        line["actuacion"]
        for line in lines
        if line["key"] in zones and zones[line["key"]] != from_json_number(line["factorZona"])
    }
    jobs = {*old, *new, *(line["actuacion"] for line in lines)}
    return {job for job in jobs - rezoned if old.get(job) == new.get(job)}


def _is_given(row: Concepto) -> bool:
    """Whether the preferences give this line, which was not added on the page nor left by a job that is gone."""
    return row.computed["origen"] != Origen.MANUAL or row.computed["actuacion"] == OWN


def _by_job(lines: Iterable[Partida]) -> dict[str, list[Partida]]:
    grouped: dict[str, list[Partida]] = {}
    for line in lines:
        grouped.setdefault(line.actuacion, []).append(line)
    return grouped


def reconciled(
    quote: Quote, stored: Sequence[Concepto], fresh: Iterable[Partida], untouched: Collection[str]
) -> list[Concepto]:
    """The `untouched` jobs keep their stored lines, whatever the engine would give for them today."""
    lines = {line.key: line for line in fresh}
    waiting = {key: line for key, line in lines.items() if line.actuacion not in untouched}
    rows = []
    for row in stored:
        line = waiting.pop(row.key, None)
        if not line and row.computed["actuacion"] not in untouched:
            line = lines.get(row.key)
        if line:
            row = _following(row, stored_form(line))
        elif _is_given(row) and row.computed["actuacion"] not in untouched:
            # A removed line is remembered, so that it stays out should the engine give it again.
            if not (row.edits.keys() - {PRICE_FACTOR} or row.removed):
                continue
            job = "" if row.computed["actuacion"] == OWN else row.computed["actuacion"]
            computed = row.computed | {"origen": Origen.MANUAL.value, "palabras": [], "actuacion": job}
            row = row.evolved(computed=computed, warning=row.warning if row.removed else ORPHANED)
        rows.append(row)
    new = enumerate(waiting.values(), max((row.position for row in stored), default=0) + 1)
    return rows + [Concepto(quote=quote, key=line.key, position=at, computed=stored_form(line)) for at, line in new]


def _following(row: Concepto, computed: Json) -> Concepto:
    removed, warning = row.removed, row.warning
    if warning == ORPHANED:
        # If it has edits, it was removed only because the engine had stopped giving it.
        removed, warning = removed and not row.edits, ""
    if _ref(computed) != _ref(row.computed) and row.edits.keys() & {"label", "precioUnitario"}:
        warning = OTHER_PRICE
    if (computed, removed, warning) == (row.computed, row.removed, row.warning):
        return row
    return row.evolved(computed=computed, removed=removed, warning=warning)


def _ref(computed: Json) -> str | None:
    return (computed["versionPrecio"] or {}).get("ref")
