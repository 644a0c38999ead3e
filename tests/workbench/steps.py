from django.core.files.uploadedfile import SimpleUploadedFile

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import LexiconEntry
from interpretation.lexicon.shelves import Shelf

PANEL = "/panel/vocabulario/"
ADMIN = "/admin/lexicon/lexiconentry/taller/reforma/"
SHARED = Shelf(Domain.REFORMA)
ISLAND = "elemento:isla_cocina"
ZUMBELA = Entry("elemento", "isla_cocina", "zumbela")
"""An invented word, so that no starter entry will ever cover it."""


def own(firm):
    return Shelf(Domain.REFORMA, firm)


def row_of(shelf, phrase, kind="elemento"):
    return shelf.rows(LexiconEntry).get(phrase=phrase, kind=kind)


def confirm(client, review):
    return client.post(review.context["bench"].url("save"), {"proposal": review.context["sealed"]}, follow=True)


def csv_file(text):
    return SimpleUploadedFile("vocabulario.csv", text.encode())


def differences(review):
    """By lead, the names that it would lose and gain."""
    found = review.context["impact"].differences
    return {each.lead: ([one.name for one in each.lost], [one.name for one in each.gained]) for each in found}
