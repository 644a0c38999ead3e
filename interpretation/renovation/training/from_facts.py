"""What a text teaches that is labelled only as a whole, with the facts that the tastes' scorer reads.

Those labels know 41 elements and no other job, so they leave the rest open.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import combinations
from typing import Any

from interpretation.renovation import heads
from interpretation.renovation.terms import FIGURE, Passage
from interpretation.renovation.training.targets import Anchors, Example
from interpretation.renovation.vocabulary import JOB, MATERIAL, ROOM
from plano.budget.vocabulary import Categoria, TipoReforma

Json = Mapping[str, Any]

STRUCTURAL = "estructural"
_WALLS = ("tirar_tabique", "tabique_nuevo", "mover_humedo", "muro_carga")
_JOBS_OF = {
    "plato_ducha": ("plato_ducha", "banera_por_ducha"),
    "aire_acondicionado": ("aire_acondicionado", "aire_conductos"),
    "cerramiento_cristal": ("cerramiento_cristal", "cerrar_terraza"),
    "aislamiento_termico": ("aislamiento_termico", "sate"),
    STRUCTURAL: _WALLS,
}
"""The labels that stand for several jobs."""
_REFUSED = (heads.DISCARDED, heads.KEPT, heads.SUPPLIED)
_NOT_WANTED = (heads.NONE, heads.DOUBTED, heads.DISCARDED)
_WEAKEST_ANCHOR = 0.08


def labelled_jobs(expect: Json) -> dict[str, tuple[str, ...]]:
    """Each label with the acts that it may mean."""
    return {
        **dict.fromkeys(expect.get("descartados", ()), _REFUSED),
        **dict.fromkeys(expect.get("opcionales", ()), (heads.DOUBTED,)),
        **dict.fromkeys(expect.get("elementos", ()), (heads.WANTED,)),
        **dict.fromkeys([STRUCTURAL] if expect.get(STRUCTURAL) else (), (heads.WANTED,)),
    }


def named_terms(passage: Passage, label: str) -> list[int]:
    keys = _JOBS_OF.get(label, (label,))
    return [
        at
        for at, term in enumerate(passage.terms)
        if term.role == label or (JOB in term.meanings and term.meanings[JOB].value in keys)
    ]


class _FactLabeller:
    def __init__(self, case: Json, passage: Passage, anchors: Anchors) -> None:
        self.raw, self.expect, self.passage, self.anchors = case["raw"], case["expect"], passage, anchors
        whole = {"completa": True, "parcial": False}.get(self.expect.get("extension"))
        self.example = Example(passage, TipoReforma(self.raw["tipoReforma"]), whole, complete=False)
        self.terms = passage.terms
        self.jobs: dict[int, str] = {}

    def label_jobs(self, unlabelled: frozenset[str]) -> None:
        """`unlabelled` are the jobs that these labels do not know, and `NONE`."""
        example, labels = self.example, labelled_jobs(self.expect)
        self.jobs = {at: label for label in labels for at in named_terms(self.passage, label)}
        found = [self._describe(label) for label in labels if label not in self.jobs.values()]
        for at, term in enumerate(self.terms):
            example.allow("unpriced", at, heads.NONE)
            if label := self.jobs.get(at, ""):
                self._label_job(at, label, labels[label])
            elif term.role == ROOM and STRUCTURAL not in labels and all(found):
                example.allow_job(at, unlabelled)
            elif not term.meanings and (len(term.word) < 4 or "enlace." in self.passage.cues[term.first]):
                example.allow_job(at, [heads.NONE])
            elif self.anchors.affinity(STRUCTURAL, term) > 0.15 or term.role == STRUCTURAL:
                # No label says that a wall is refused, nor that one is asked for where the form has said so.
                example.allow_job(at, unlabelled.union(_WALLS))
                if STRUCTURAL not in labels and not self.raw.get(STRUCTURAL):
                    self._not_a_wall(at, unlabelled)
            elif all(found):
                example.allow_job(at, unlabelled)

    def _not_a_wall(self, at: int, unlabelled: frozenset[str]) -> None:
        if self.terms[at].role == STRUCTURAL or self.terms[at].value in ("tabique", "muro_carga"):
            self.example.allow("act", at, heads.DOUBTED, *_REFUSED)
        else:
            self.example.allow_job(at, unlabelled)

    def _describe(self, label: str) -> bool:
        """Anchors a job that no entry names ("el váter, de los colgados"), if some word goes with it enough."""
        free = [at for at, term in enumerate(self.terms) if at not in self.jobs and term.role != ROOM]
        at = self.anchors.best(label, self.terms, free) if free else None
        if at is None or self.anchors.affinity(label, self.terms[at]) < _WEAKEST_ANCHOR:
            return False
        self.jobs[at] = label
        return True

    def _label_job(self, at: int, label: str, acts: tuple[str, ...]) -> None:
        keys = _JOBS_OF.get(label, (label,))
        if acts == _REFUSED and label == "bide" and any("quitar" in cue for cue in self.passage.cues):
            self.example.allow_job(at, (*keys, *self.passage.vocabulary.removals))
        else:
            self.example.allow_job(at, keys)
            self.example.allow("act", at, *acts)

    def label_figures(self) -> None:
        figures = {at: term.figure for at, term in enumerate(self.terms) if term.figure}
        kinds = {at: set(heads.HEADS["figure"]) for at in figures}
        for kind, slot, scale in (heads.TARGET, "presupuestoTarget", 100), (heads.AREA, "m2Suelo", 1):
            said = Decimal(str(self.expect.get(slot) or self.raw.get(slot) or 0))
            stating = [at for at, figure in figures.items() if figure.value * scale == said]
            for at in figures:
                if at in stating[-1:] and self.terms[at].role == FIGURE:
                    kinds[at] = {kind}
                elif at not in stating and not self.raw.get(slot) and (kind == heads.TARGET or self._is_one_room()):
                    kinds[at].discard(kind)
        for at, counts in self._counts({at: f.value for at, f in figures.items() if not f.unit and not f.money}):
            kinds[at] = {heads.QUANTITY} if counts else kinds[at] - {heads.QUANTITY} or kinds[at]
        for at, classes in kinds.items():
            self.example.allow("figure", at, *classes)

    def _is_one_room(self) -> bool:
        return len({term.value for term in self.terms if term.role == ROOM}) < 2

    def _counts(self, values: dict[int, Decimal]) -> Iterator[tuple[int, bool]]:
        """Which figures count a labelled element: the one that equals its count, or those that add up to it."""
        counting: dict[int, str] = {}
        wanted = self.expect.get("elementos", {})
        for label, count in wanted.items():
            own = [at for at in self.jobs if self.jobs[at] == label]
            if count == 1 or not own:
                continue
            free = sorted(values.keys() - counting.keys(), key=lambda at: min(abs(at - job) for job in own))[:8]
            sums = (group for size in (1, 2, 3) for group in combinations(free, size))
            group = next((group for group in sums if sum(values[at] for at in group) == count), None)
            if group is None:
                return
            counting |= dict.fromkeys(group, label)
        for at, label in counting.items():
            own_job = min((job for job in self.jobs if self.jobs[job] == label), key=lambda job: abs(job - at - 1))
            self.example.links |= {
                (at, job): job == own_job for job in self.jobs if job == own_job or self.jobs[job] != label
            }
        for at in values:
            counted = self.terms[at + 1] if at + 1 < len(self.terms) else None
            if at in counting or not (counted and counted.meanings and self.jobs.get(at + 1) not in wanted):
                yield at, at in counting

    def label_tastes(self) -> None:
        for at, term in enumerate(self.terms):
            if term.role == "estilo":
                self._settle(at, term.value in self.expect.get("estilos", ()))
            elif term.role == "calidad" and not self.raw.get("calidad"):
                if term.value != "media" or "calidad" in self.expect:
                    self._settle(at, term.value == self.expect.get("calidad"))
            elif term.role == "urgencia" and not self.raw.get("urgencia"):
                self._label_urgency(at, self.expect.get("urgencia"))
        self._label_materials()

    def _settle(self, at: int, wanted: bool) -> None:
        self.example.allow("taste", at, *([heads.WANTED] if wanted else _NOT_WANTED))

    def _label_urgency(self, at: int, urgencia: str | None) -> None:
        value = self.terms[at].value
        if (value, urgencia) == ("alta", "baja"):
            alone = all(term.value != "baja" for term in self.terms)
            self.example.allow("taste", at, *([heads.DISCARDED] if alone else _NOT_WANTED))
        else:
            self.example.allow("taste", at, heads.WANTED if value == urgencia else heads.NONE)

    def _label_materials(self) -> None:
        chosen, laid_as = self.expect.get("materiales", {}), self.passage.vocabulary.surfaces
        names = {at: term.meanings[MATERIAL].value for at, term in enumerate(self.terms) if MATERIAL in term.meanings}
        # A material named twice is taught on the mention nearest its surface, and left open on the others.
        taught: dict[int, set[str]] = {}
        for surface, material in chosen.items():
            naming = [at for at, name in names.items() if laid_as.get(name, {}).get(surface) == material]
            if naming:
                taught.setdefault(min(naming, key=lambda at: self._distance(at, surface)), set()).add(surface)
        for at, name in names.items():
            could_be = {surface for surface, laid in laid_as.get(name, {}).items() if chosen.get(surface) == laid}
            # Only the first room's choice is labelled.
            if not self._is_one_room():
                could_be |= chosen.keys() & laid_as.get(name, {}).keys() & {"suelo", "pared"}
            is_colour = "ambiente" in self.terms[at].meanings
            for surface in Categoria if at in taught or is_colour else ():
                if surface in taught.get(at, ()) or surface not in could_be:
                    self.example.allow(surface, at, heads.YES if surface in taught.get(at, ()) else heads.NONE)
            if at in taught or not (could_be or is_colour):
                self._settle(at, at in taught)

    def _distance(self, at: int, surface: str) -> float:
        """A surface is more often named before its material than after it."""
        named = (
            other for other, t in enumerate(self.terms) if getattr(t.meanings.get("superficie"), "value", "") == surface
        )
        return min((at - other if other < at else 2 * (other - at) for other in named), default=100 + at)


def example_from_facts(case: Json, passage: Passage, anchors: Anchors, unlabelled: frozenset[str]) -> Example:
    labeller = _FactLabeller(case, passage, anchors)
    labeller.label_jobs(unlabelled)
    labeller.label_figures()
    labeller.label_tastes()
    return labeller.example


def unlabelled_jobs(jobs: list[str], labels: set[str]) -> frozenset[str]:
    known = {key for label in labels for key in _JOBS_OF.get(label, (label,))}
    return frozenset({heads.NONE, *jobs} - known)
