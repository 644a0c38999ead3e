from datetime import UTC, datetime
from decimal import Decimal

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from plano.catalog.starter_book import starter_book
from voice.preferences.shapes import RawCallData
from voice.script.blocks import ScriptConfig, build_script
from voice.script.dialogue import Agent

NOW = datetime(2027, 1, 15, 10, tzinfo=UTC)
KITCHEN = RawCallData(TipoReforma.COCINA, Decimal(12))


def agent_for(form=KITCHEN, **config):
    script = build_script(ScriptConfig("Obras Sol", **config), form)
    return Agent(script, form, starter_lexicon(Domain.REFORMA), starter_book())


def talk(*answers, form=KITCHEN, **config):
    agent = agent_for(form, **config)
    dialogue = agent.start(NOW)
    for answer in answers:
        dialogue = agent.answer(dialogue, answer, NOW)
    return dialogue


def job_after(*answers, form=KITCHEN):
    """The preferences that the firm would find."""
    return agent_for(form).job(talk(*answers, form=form)).prefs
