"""The words that a customer agrees to, one purpose at a time. Each consent keeps a copy of them."""

from django.conf import settings

from plano.firms.models import CONTRACT_YEARS, Firm
from voice.leads.models import Consent

REQUIRED = Consent.Purpose.QUOTE.value
RETELL = (
    "Si aceptas la llamada, la hace Retell AI (Estados Unidos) como encargado del tratamiento, y recibe tu teléfono, "
    "tu voz y los datos de la obra. "
)


def consent_wordings(firm: Firm) -> dict[str, str]:
    return {
        REQUIRED: f"Acepto que {firm.name} use mis datos y mis fotos para preparar y enviarme el presupuesto.",
        Consent.Purpose.CALL.value: f"Acepto que me llame el asistente automático de {firm.name} para afinarlo.",
        Consent.Purpose.MARKETING.value: f"Quiero recibir ofertas de {firm.name}.",
    }


def privacy_notice(firm: Firm) -> str:
    who = ", ".join(filter(None, [firm.name, firm.nif and f"NIF {firm.nif}", firm.address]))
    where = f"escribiendo a {firm.email}" if firm.email else "dirigiéndote a la empresa"
    processor = RETELL if settings.RETELL_API_KEY else ""
    return (
        f"Responsable: {who}. Finalidad: preparar y enviarte el presupuesto que pides y, solo si lo marcas, llamarte o "
        "enviarte ofertas. Legitimación: tu consentimiento. No se ceden tus datos, salvo obligación legal. "
        f"{processor}"
        f"Conservación: {firm.get_retention_months_display()} desde el último contacto o, si contratas la obra, "
        f"{CONTRACT_YEARS} años. Puedes acceder a ellos, corregirlos, llevártelos, borrarlos o retirar tu "
        f"consentimiento {where}, y reclamar ante la Agencia Española de Protección de Datos."
    )
