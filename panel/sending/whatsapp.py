from urllib.parse import quote

from voice.offers.models import SentVersion


def offer_link(version: SentVersion) -> str:
    what = "la nueva versión de tu presupuesto" if version.version > 1 else "tu presupuesto"
    return _link(version, f"Aquí tienes {what} de {version.firm.name}:")


def reminder_link(version: SentVersion) -> str:
    return _link(version, f"¿Has podido ver el presupuesto de {version.firm.name}? Si tienes dudas, dímelo.")


def _link(version: SentVersion, text: str) -> str:
    """A WhatsApp link with the message. With no phone, WhatsApp asks whom to send it to."""
    lead = version.lead
    message = f"Hola, {lead.name}. {text} {version.url}"
    return f"https://wa.me/{lead.phone.removeprefix('+')}?text={quote(message, safe='')}"
