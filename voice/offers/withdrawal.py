"""The consumer's right to withdraw (TRLGDCU, articles 97 to 108), as the page, the PDF and the receipt word it."""

from dataclasses import dataclass
from datetime import date, timedelta

from voice.quotes.offer import Offer

DAYS = 14
EARLY_START = (
    f"Pido que los trabajos puedan empezar antes de que pasen los {DAYS} días para desistir. Sé que, si desisto, "
    "pagaré la parte ya hecha, y que ya no podré desistir cuando la obra esté terminada."
)
"""Articles 98.8 and 99.3. It counts only if the client ticks it."""


@dataclass(frozen=True, slots=True)
class ModelForm:
    """Annex I.B, which fixes its words."""

    addressee: str
    statement: str
    title: str = "Modelo de formulario de desistimiento"
    hint: str = "Solo debe cumplimentar y enviar el presente formulario si desea desistir del contrato."
    blanks: tuple[str, ...] = (
        "Pedido el",
        "Nombre del consumidor y usuario o de los consumidores y usuarios",
        "Domicilio del consumidor y usuario o de los consumidores y usuarios",
        "Firma del consumidor y usuario o de los consumidores y usuarios "
        "(solo si el presente formulario se presenta en papel)",
        "Fecha",
    )
    footnote: str = "(*) Táchese lo que no proceda."


@dataclass(frozen=True, slots=True)
class Notice:
    summary: str
    """For the offer's list of conditions."""
    terms: dict[str, str]
    form: ModelForm
    early_start: str = EARLY_START
    title: str = "Derecho de desistimiento"


def last_day(accepted_on: date) -> date:
    return accepted_on + timedelta(days=DAYS)


def notice_of(offer: Offer) -> Notice | None:
    """The notice of the right to withdraw, or None for a contract made on the firm's premises, which gives none."""
    if not offer.off_premises:
        return None
    firm = offer.firm
    contact = ", ".join(filter(None, [firm.name, firm.address, firm.phone and f"teléfono {firm.phone}", firm.email]))
    work = f"la obra del presupuesto {offer.number}".strip()
    return Notice(
        summary=f"Si contrata como consumidor, puede desistir en los {DAYS} días naturales siguientes a la aceptación, "
        "sin dar motivos. Más abajo tiene cómo hacerlo y el formulario.",
        terms={
            "Plazo": f"Si contrata como consumidor, tiene {DAYS} días naturales para desistir, contados desde el día "
            "siguiente a aquel en que acepta. No tiene que dar motivos ni pagar penalización. Basta con que envíe su "
            "aviso antes de que acabe el plazo.",
            "Cómo hacerlo": f"Comuníquelo con claridad, por ejemplo por carta o correo electrónico, a {contact}. Puede "
            "usar el formulario que sigue, aunque no es obligatorio. Si acepta por internet, también puede pulsar "
            "«Desistir del contrato aquí» en la misma página, y tendrá al momento un justificante.",
            "Devolución": f"Le devolveremos todo lo que haya pagado cuanto antes, y como mucho a los {DAYS} días "
            "naturales de saber que desiste. Usaremos su mismo medio de pago, salvo que nos pida otro, y no le "
            "costará nada.",
            "Si la obra ya ha empezado": "Los trabajos solo empiezan dentro de este plazo si usted lo pide "
            "expresamente. Si lo pide y después desiste, pagará la parte proporcional a lo hecho hasta su aviso, y "
            "pierde el derecho a desistir cuando la obra esté terminada. Si no lo pide, no debe nada por lo hecho.",
        },
        form=ModelForm(
            addressee=f"A la atención de {contact}:",
            statement="Por la presente le comunico/comunicamos (*) que desisto de mi/desistimos de nuestro (*) "
            f"contrato de prestación del siguiente servicio: {work}.",
        ),
    )
