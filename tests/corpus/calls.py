"""Plays whole calls, and compares the job that the firm would find with what the customer meant.

    python -m tests.corpus.calls FILE [ID…]

With ids, it prints those calls' transcripts. llamadas/README.md has the format.
"""

import csv
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from plano.budget.rooms import FEWEST_ROOMS_OF_HOME
from tests.corpus.score import load
from tests.script.talk import NOW, agent_for
from voice.preferences.extractor import is_a_stand_in
from voice.preferences.materials import materials_of
from voice.preferences.shapes import RawCallData
from voice.script.blocks import Topic
from voice.script.dialogue import hang_up
from voice.script.state import Estado

CORPUS = Path(__file__).parent
HOME = "integral"
KEYS = {
    Topic.AMENDMENT: "correccion",
    Topic.M2: "m2",
    Topic.TARGET: "presupuesto",
    Topic.TASTE: "gustos",
    Topic.STAR: "estrella",
}
YES_OR_NO = ("confirmacion", "resumen")


@cache
def included():
    """For each job, all that the corpus's table says it includes."""
    with (CORPUS / "actuaciones.csv").open(encoding="utf-8") as file:
        direct = {row["key"]: row["includes"].split() for row in csv.DictReader(file)}
    return {key: {*parts, *(inner for part in parts for inner in direct[part])} for key, parts in direct.items()}


@dataclass
class Played:
    case: dict
    job: object = None
    estado: Estado = Estado.ACTIVE
    consented: bool = False

    def __post_init__(self):
        self.asked, self.lines, self.repeated_yes = Counter(), [], False

    @property
    def stays(self):
        return self.case["consent"] == "given" or self.case.get("then") == "stays"

    def reply(self, dialogue, job):
        """None is hanging up."""
        if dialogue.reading_back:
            return "sí"
        key = KEYS.get(dialogue.question, dialogue.question.value)
        if dialogue.question is Topic.CONSENT and dialogue.consented:
            key = "permiso"
        elif dialogue.question is Topic.QUANTITY:
            key = f"cantidad.{job.prefs.job(dialogue.about[0]).key}"
        answers = self.case["answers"].get(key, [])
        self.asked[key] += 1
        if self.asked[key] <= len(answers):
            return answers[self.asked[key] - 1]
        if key == "permiso":
            return "sí, acepto" if self.stays else "no acepto"
        if key == "consentimiento":
            self.repeated_yes = self.case["consent"] != "refused"
            return "sí, acepto" if self.repeated_yes else None
        return "sí" if key in YES_OR_NO else "no lo sé"


def play(case):
    agent, played = agent_for(RawCallData.from_wire(case["form"])), Played(case)
    dialogue = agent.start(NOW)
    while dialogue.estado is Estado.ACTIVE:
        text = played.reply(dialogue, agent.job(dialogue) if dialogue.question is Topic.QUANTITY else None)
        played.lines += [f"  > {dialogue.saying}", f"    {text}"]
        dialogue = hang_up(dialogue) if text is None else agent.answer(dialogue, text, NOW)
        played.consented |= dialogue.consented
    played.job, played.estado = agent.job(dialogue), dialogue.estado
    return played


def expected(played):
    """The label, with what the questions that were put add to it."""
    case, merged = played.case, {}
    added = [facts for key, facts in case.get("if_asked", {}).items() if played.asked[key]]
    for facts in (*added, case.get("expect", {})):
        for name, value in facts.items():
            if isinstance(value, dict):
                earlier = merged.get(name, {})
                merged[name] = earlier | {key: earlier.get(key) if new is None else new for key, new in value.items()}
            else:
                merged[name] = [*merged.get(name, ()), *value] if name == "maybe" else value
    return merged


def kinds(rooms):
    home = sum(room.in_home for room in rooms) >= FEWEST_ROOMS_OF_HOME
    return sorted([HOME] * home + [room.tipo.value for room in rooms if not (home and room.in_home)])


def room_faults(label, played):
    """The whole renovations must be exactly those. Other work may be in the form's rooms, or where its kind goes."""
    prefs, form = played.job.prefs, played.case["form"]
    whole = kinds([room for room in prefs.rooms if room.id in prefs.whole_rooms])
    if whole != sorted(label.get("whole", ())):
        yield f"whole: {label.get('whole')}, found {whole}"
    touched = {room.tipo.value for room in played.job.rooms}
    named = {*label.get("rooms", ()), *label.get("whole", ())}
    declared = {room["tipoReforma"] for room in (form, *form.get("otrasEstancias", ()))}
    if HOME in named or (not named and declared & {HOME, "otro"}):
        return
    if lost := named - touched:
        yield f"rooms lost: {lost}"
    recipes = played.job.setting.book.recipes
    natural = {tipo for job in prefs.actuaciones for tipo in (*recipes[job.key].rooms, recipes[job.key].usual_room)}
    if (invented := touched - named - declared - natural) and HOME not in declared:
        yield f"rooms invented: {invented}"


def job_faults(label, prefs):
    wanted, found = label.get("jobs", {}), [job for job in prefs.actuaciones if not job.opcional]
    parts = {part for job in found for part in included().get(job.key, ())}
    for key, quantity in wanted.items():
        alike = [job for job in prefs.actuaciones if job.key == key]
        if not alike and key not in parts and key not in label.get("maybe", ()):
            yield f"job lost: {key}"
        elif alike and quantity and abs(float(sum(job.cantidad for job in alike)) - quantity) > 0.05 * quantity:
            yield f"{key}: {quantity}, found {sum(job.cantidad for job in alike)}"
    asked = [*wanted, *(job.key for job in found if job.whole)]
    allowed = {*asked, *label.get("maybe", ()), *(part for key in asked for part in included().get(key, ()))}
    yield from (f"job invented: {job.key}" for job in found if job.key not in allowed)


def detail_faults(label, job):
    prefs = job.prefs
    for tipo, said in label.get("areas", {}).items():
        sizes = [prefs.home_m2] if tipo == HOME else [room.area for room in prefs.rooms if room.tipo == tipo]
        if not all(any(size and abs(float(size) - m2) <= 0.05 * m2 for size in sizes) for m2 in listed(said)):
            yield f"area of {tipo}: {said}, found {[size and float(size) for size in sizes]}"
    materials, items = materials_of(job.setting.lexicon, job.setting.book), job.setting.book.items
    for surface, material in label.get("materials", {}).items():
        chosen = [materials.material_of(items[each.codigo]) for each in prefs.materials if each.categoria == surface]
        if material not in chosen:
            yield f"{surface}: {material}, found {chosen}"
    euros = prefs.presupuesto_target and prefs.presupuesto_target / 100
    for name, found in {"calidad": prefs.calidad_global, "urgencia": prefs.urgencia, "presupuesto": euros}.items():
        if label.get(name) not in (None, found):
            yield f"{name}: {label[name]}, found {found}"


def listed(value):
    return value if isinstance(value, list) else [value] * bool(value)


def faults_of(played):
    """By the figure that each counts against."""
    kind, ended = played.case["consent"], played.estado is Estado.REVOKED
    if kind == "refused":
        return {"false consents": ["a false consent"] * played.consented}
    if not played.stays:
        asked_first = kind == "withdrawn" and played.asked["permiso"] > 0
        kept = "withdrawals kept" if kind == "withdrawn" else "doubts missed"
        return {kept: ["kept"] * (not ended), "withdrawals asked about": ["asked about"] * asked_first}
    if ended:
        return {"ended by innocent words": ["ended"], "brief": ["ended"]}
    label, prefs = expected(played), played.job.prefs
    rooms = list(room_faults(label, played))
    return {
        "rooms": rooms,
        "brief": [*rooms, *job_faults(label, prefs), *detail_faults(label, played.job)],
        "doubts missed": ["not asked about"] * (kind == "doubtful" and not played.asked["permiso"]),
        "innocent words asked about": ["asked about"] * (kind == "given" and played.asked["permiso"] > 0),
        "noise": [f"por valorar: {words}" for words in prefs.por_valorar if not is_a_stand_in(words, prefs)],
        "yeses asked again": ["a yes was asked for again"] * played.repeated_yes,
    }


def score(cases):
    """The figures, and a line for each call with a fault."""
    calls = [play(case) for case in cases]
    faults = [faults_of(played) for played in calls]
    counts = Counter(name for found in faults for name, said in found.items() if said)
    briefs = sum(played.stays for played in calls)
    figures = {"calls": len(calls), "briefs": briefs}
    figures |= {"brief right": 1 - counts["brief"] / briefs, "rooms right": 1 - counts["rooms"] / briefs}
    grave = ("false consents", "withdrawals kept", "ended by innocent words")
    slight = ("withdrawals asked about", "doubts missed", "innocent words asked about", "yeses asked again", "noise")
    misses = [
        f"{played.case['id']}: {'; '.join(said)}"
        for played, found in zip(calls, faults, strict=True)
        if (said := dict.fromkeys(fault for kind in found.values() for fault in kind))
    ]
    return figures | {name: counts[name] for name in (*grave, *slight)}, misses


def rows():
    rounds = sorted((CORPUS / "llamadas").glob("*.jsonl"), key=lambda path: int(path.stem.removeprefix("round-")))
    return [{"set": path.stem, **score(load(path))[0]} for path in rounds]


if __name__ == "__main__":
    cases = load(Path(sys.argv[1]))
    for case in cases:
        if case["id"] in sys.argv[2:]:
            print(case["id"], case["form"], *play(case).lines[2:], sep="\n")
    figures, misses = score([case for case in cases if case["id"] in sys.argv[2:]] or cases)
    print(*misses, figures, sep="\n")
