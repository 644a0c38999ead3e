"""An offer as a file. The PDF is for the client; XLSX and BC3 are the firm's, and always carry line prices."""

from voice.quotes.offer import Offer

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "bc3": "application/octet-stream",
}


def render(offer: Offer, format: str, logo: bytes | None = None) -> bytes:
    # The writers' libraries are large, and most commands need none of them.
    from panel.documents.bc3 import write_bc3
    from panel.documents.pdf import write_pdf
    from panel.documents.xlsx import write_xlsx

    if format == "pdf":
        return write_pdf(offer, logo)
    return {"xlsx": write_xlsx, "bc3": write_bc3}[format](offer)
