"""The pure pipeline on the starter prices, from a text or from a brief built by hand."""

from dataclasses import dataclass
from decimal import Decimal

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from interpretation.renovation.brief import Actuacion, Brief, Place, SaidRoom, Stance, Stated, Taste
from interpretation.text.evidence import TextSource
from plano.budget.result import BudgetResult
from plano.budget.vocabulary import Categoria, TipoReforma
from plano.catalog.starter_book import starter_book
from voice.preferences.apply import budget_for
from voice.preferences.briefs import read
from voice.preferences.extractor import abstract
from voice.preferences.guard import checked
from voice.preferences.merge import Terms
from voice.preferences.revision import completed
from voice.preferences.shapes import AbstractedPreferences, RawCallData, Setting
from voice.preferences.wire import preferences_to_wire

WORDS = "lo que pide"
TEXT = f"{WORDS}, a su gusto"
SOURCE, TASTE = TextSource.cite(TEXT, 0, len(WORDS), "prueba"), TextSource.cite(TEXT, 13, len(TEXT), "prueba")


@dataclass
class Quoted:
    prefs: AbstractedPreferences
    budget: BudgetResult
    setting: Setting

    @property
    def lines(self):
        return {line.key: line for line in self.budget.partidas}

    @property
    def works(self):
        return {line.work for line in self.budget.charged}

    @property
    def euros(self):
        return self.budget.subtotal / 100

    @property
    def jobs(self):
        """Each charged job's quantity, by its id."""
        return {job.id: job.cantidad for job in self.prefs.actuaciones if not job.opcional}

    @property
    def wire(self):
        return preferences_to_wire(self.prefs)

    def rooms(self, job_id):
        return self.prefs.job(job_id).rooms

    def amount(self, work):
        """How much of a work is charged in all, apart from its supply."""
        return sum(line.cantidad for line in self.budget.charged if line.work == work and "suministro" not in line.key)

    def after(self, prefs):
        return priced(completed(prefs, self.setting), self.setting)


def priced(prefs, setting):
    return Quoted(prefs, budget_for(prefs, Terms(setting.raw.provincia), setting.lexicon, setting.book), setting)


def quote(said, tipo="otro", m2=None, book=None, **answers):
    """`said` is a text or a brief; `answers` are more keys of RawCallData on the wire."""
    text = said if isinstance(said, str) else TEXT
    raw = RawCallData.from_wire({"tipoReforma": tipo, "m2Suelo": m2, "tasteText": text} | answers)
    setting = Setting(raw, starter_lexicon(Domain.REFORMA), book or starter_book())
    prefs = abstract(read(setting) if isinstance(said, str) else said, setting)
    assert checked(preferences_to_wire(prefs), setting) == prefs
    return priced(prefs, setting)


def stated(value):
    return None if value is None else Stated(Decimal(str(value)), SOURCE)


def places(names):
    """Such as "bano bano2 dormitorio*", the last being all the bedrooms."""
    return tuple(
        Place(TipoReforma(name.rstrip("*23")), None if name[-1] == "*" else int(name[-1]) if name[-1].isdigit() else 1)
        for name in names.split()
    )


def job(key, quantity=None, at="", **fields):
    return Actuacion(key, SOURCE, places=places(at), quantity=stated(quantity), **fields)


def no(key, at="", **fields):
    return job(key, at=at, stance=Stance.DISCARDED, **fields)


def maybe(key, quantity=None, at=""):
    return job(key, quantity, at, stance=Stance.DOUBTED)


def room(name, m2=None, count=None, height=None, calidad=None):
    count, calidad = (value and Stated(value, SOURCE) for value in (count, calidad))
    return SaidRoom(places(name)[0], SOURCE, count, stated(m2), None, stated(height), calidad)


def material(name, at="", stance=Stance.WANTED):
    surface, value = name.split(".")
    return Taste(value, TASTE, stance, Categoria(surface), places(at))


def only(*jobs, **fields):
    return Brief(whole=False, actuaciones=jobs, **fields)


def whole(*jobs, **fields):
    return Brief(whole=True, actuaciones=jobs, **fields)
