"""What stops an offer from being sent, and what its document would lack."""

from voice.quotes.offer import Offer


def faults_of(offer: Offer) -> list[str]:
    budget = offer.budget
    if not any(line for line in budget.lines if not line.opcional):
        return ["El presupuesto no tiene ningún concepto."]
    faults = []
    if budget.tax_rule.rate is None:
        faults.append(
            "Falta el tipo de impuesto de la zona de la obra: ponlo en Precios, Ajustes e impuestos, y recalcula."
        )
    if budget.total <= 0:
        faults.append("El total tiene que ser mayor que cero.")
    return faults
