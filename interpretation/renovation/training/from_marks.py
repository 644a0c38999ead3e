"""What a marked text teaches."""

from collections.abc import Iterable
from itertools import takewhile

from interpretation.renovation import heads
from interpretation.renovation.brief import Genre, Move
from interpretation.renovation.links import near
from interpretation.renovation.phrases import head_of
from interpretation.renovation.places import places_in
from interpretation.renovation.terms import COMMA, STOP, Passage
from interpretation.renovation.training import markup
from interpretation.renovation.training.markup import Mark, MarkedText
from interpretation.renovation.training.targets import Anchors, Example
from interpretation.renovation.vocabulary import JOB, MATERIAL, ROOM, TASTES
from plano.budget.vocabulary import Categoria, TipoReforma

NEIGHBOURS, FIRM_ANCHOR = 3, 0.3
"""How far from a mark a better anchor is looked for, unless the marked word goes with its job this much."""
_ROOM_FIGURES = (heads.AREA, heads.COUNT, heads.HEIGHT)
_MONEY = (heads.PRICE, heads.LUMP, *Move)
_KINDS = (heads.LENGTH, heads.SIZE, heads.TARGET, *_ROOM_FIGURES, *_MONEY)
_TAXED = "iva"
_NOT_WANTED = (heads.NONE, heads.DOUBTED, heads.DISCARDED)
_ASKED = (heads.WANTED, heads.SUPPLIED)
_REFUSED = (heads.DISCARDED, heads.KEPT)
_SURFACE_JOBS = {
    Categoria.SUELO: {"suelo", "suelo_radiante"},
    Categoria.PARED: {"alicatar", "papel_pintado", "pintar", "pintar_azulejos", "quitar_gotele", "moho"},
    Categoria.ENCIMERA: {"encimera", "isla_cocina", "peninsula"},
    Categoria.MOBILIARIO: {"muebles_cocina", "lavabo", "doble_lavabo", "isla_cocina"},
    Categoria.GRIFERIA: {"grifo", "ducha_lluvia", "lavabo", "fregadero"},
}
"""Where none of these is asked for, and no whole renovation, nothing can be wanted on the surface."""


def terms_in(passage: Passage, mark: Mark) -> list[int]:
    tokens = passage.tokens
    return [
        at
        for at, term in enumerate(passage.terms)
        if tokens[term.first].start < mark.end and mark.start < tokens[term.stop - 1].end
    ]


class _MarkLabeller:
    def __init__(self, marked: MarkedText, passage: Passage, anchors: Anchors) -> None:
        self.marked, self.terms, self.anchors = marked, passage.terms, anchors
        self.example = Example(passage, marked.tipo, marked.whole)
        self.spans = [(mark, span) for mark in marked.marks if (span := terms_in(passage, mark))]
        self.places = places_in(passage.terms, marked.tipo)
        self.jobs: dict[int, str] = {}
        self.is_later = marked.genre.is_later

    def label_jobs(self) -> None:
        example = self.example
        labels = [(mark, label) for mark in self.marked.marks for label in mark.of(markup.JOB)]
        asked = {(label.value, *mark.values(markup.ROOM)): label for mark, label in labels if label.act in _ASKED}
        for at, term in enumerate(self.terms):
            # A thing named again may count as a mention, as it does in the texts that are labelled as a whole.
            again = [label.value for _, label in labels if JOB in term.meanings and label.value == term.value]
            example.allow_job(at, [heads.NONE, *again] if again and self._is_last_word(term.value) else [heads.NONE])
            example.allow("unpriced", at, heads.NONE)
        for mark, span in self.spans:
            for at in span if mark.of(markup.UNPRICED) else ():
                refused = heads.DISCARDED if self.is_later else heads.NONE
                example.allow("unpriced", at, refused if mark.of(markup.UNPRICED)[0].act in _REFUSED else heads.YES)
            for act, _, key in mark.of(markup.JOB)[:1]:
                at = self._anchor(key, span)
                self.jobs[at] = key
                for other in span:
                    example.allow_job(other, [self.jobs.get(other, heads.NONE)])
                # The old one in "cambiar la caldera por otra caldera" is part of the one job.
                if act == heads.DISCARDED and (instead := asked.get((key, *mark.values(markup.ROOM)))):
                    example.allow("act", at, instead.act)
                    continue
                example.allow("act", at, *self._acts(act))
                if self.is_later or act in (*_ASKED, heads.DOUBTED):
                    example.allow("part", at, _one_of(mark, "part"))
                self._label_manner(at, mark)
                self._link_to_rooms(at, mark)

    def _label_manner(self, at: int, mark: Mark) -> None:
        if self.is_later:
            self.example.allow("manner", at, _one_of(mark, "manner"))

    def _anchor(self, key: str, span: list[int]) -> int:
        """One writer marks the verb of "pintar los azulejos" and another its noun; both are taught on one of them."""
        own = self.anchors.best(key, self.terms, [at for at in span if at not in self.jobs] or span)
        marked = {at for mark, other in self.spans if not mark.of(markup.FIGURE) for at in other}
        beside = [
            at
            for step, edge in ((-1, span[0]), (1, span[-1]))
            for at in takewhile(self._is_in_clause, range(edge + step, edge + step * (NEIGHBOURS + 1), step))
            if at not in marked and at not in self.jobs
        ]
        other = self.anchors.best(key, self.terms, [own, *beside])
        odds = [self.anchors.affinity(key, self.terms[at]) for at in (other, own)]
        return other if odds[0] > 2 * odds[1] and odds[1] < FIRM_ANCHOR else own

    def _is_in_clause(self, at: int) -> bool:
        return 0 <= at < len(self.terms) and self.terms[at].role not in (STOP, COMMA)

    def _is_last_word(self, key: str) -> bool:
        return sum(label.value == key for mark in self.marked.marks for label in mark.of(markup.JOB)) == 1

    def _acts(self, act: str) -> tuple[str, ...]:
        """Only the texts with tastes tell what stays from what is refused."""
        return (act, heads.KEPT) if act == heads.DISCARDED and not self.marked.with_tastes else (act,)

    def _link_to_rooms(self, at: int, mark: Mark) -> None:
        if at in self.places:
            return
        candidates = sorted(near(at, list(self.places)), key=lambda room: abs(room - at))
        named = {name: self._rooms_called(name, candidates) for name in mark.values(markup.ROOM)}
        if all(named.values()):
            # Of several words for one room, the nearest is taught and the others are left open.
            self.example.links |= {(at, room): False for room in set(candidates).difference(*named.values())}
        self.example.links |= {(at, rooms[0]): True for rooms in named.values() if rooms}

    def _rooms_called(self, name: str, candidates: Iterable[int]) -> list[int]:
        tipo = TipoReforma.INTEGRAL if name == "casa" else TipoReforma(name.removesuffix("2"))
        of_kind = [room for room in candidates if self.places[room].tipo is tipo]
        second = name.endswith("2")
        return [room for room in of_kind if (self.places[room].number == 2) == second] or of_kind

    def label_figures(self) -> None:
        figures = [at for at, term in enumerate(self.terms) if term.figure]
        for at in figures:
            self.example.allow("figure", at, heads.NONE)
        for mark, span in self.spans:
            values = mark.values(markup.FIGURE)
            kind = next((value for value in values if value in _KINDS), heads.QUANTITY)
            for at in [at for at in span if at in figures][:1] if values else ():
                self.example.allow("figure", at, kind)
                if kind in _MONEY:
                    self.example.allow("taxed", at, heads.YES if _TAXED in mark.values(markup.PART) else heads.NONE)
                if kind == Move.DISCOUNT:
                    self._label_manner(at, mark)
                if kind in _ROOM_FIGURES:
                    self._link_to_rooms(at, mark)
                elif kind != heads.TARGET:
                    self._link_to_jobs(at, values, is_price=kind in (heads.PRICE, heads.LUMP))

    def _link_to_jobs(self, at: int, keys: list[str], *, is_price: bool) -> None:
        things = self.jobs | self._unpriced_heads()
        # Of two mentions of the job, a count is as a rule of the one that follows it, and a price of the one before.
        candidates = sorted(near(at, sorted(things)), key=lambda job: (is_price and job > at, abs(job - at), -job))
        for key in set(things.values()):
            of_key = [job for job in candidates if things[job] == key]
            own = next(iter(of_key), None)
            self.example.links |= {(at, job): key in keys and job == own for job in of_key}

    def _unpriced_heads(self) -> dict[int, str]:
        """A request's marks take their figures inside them."""
        spans = [span for mark, span in self.spans if mark.of(markup.UNPRICED)]
        return {head_of(self.terms, span): markup.UNPRICED for span in spans if self.marked.genre is not Genre.REQUEST}

    def label_tastes(self) -> None:
        tastes = [at for at, term in enumerate(self.terms) if any(kind in term.meanings for kind in TASTES)]
        if not self.marked.with_tastes:
            return self._rule_out_surfaces([at for at in tastes if MATERIAL in self.terms[at].meanings])
        for at in tastes:
            self.example.allow("taste", at, heads.NONE)
        for mark, span in self.spans:
            labels = mark.of(markup.TASTE)
            for at in [at for at in span if at in tastes] if labels or mark.of(markup.JOB) else ():
                if not labels:
                    self.example.allow("taste", at, *_NOT_WANTED)
                    continue
                self.example.allow("taste", at, _taste_of(labels[0].act))
                for surface in Categoria:
                    self.example.allow(surface, at, heads.YES if surface in mark.values(markup.TASTE) else heads.NONE)
                if ROOM not in self.terms[at].meanings:
                    self._link_to_rooms(at, mark)
        return None

    def _rule_out_surfaces(self, materials: list[int]) -> None:
        keys = {
            label.value for mark in self.marked.marks for label in mark.of(markup.JOB) if label.act != heads.DISCARDED
        }
        if self.marked.whole is not False or any(key.startswith("reforma_") for key in keys):
            return
        renewed = {surface for surface, jobs in _SURFACE_JOBS.items() if jobs & keys}
        for at in materials:
            meanings = self.terms[at].meanings
            possible = renewed.intersection(self.example.passage.vocabulary.surfaces.get(meanings[MATERIAL].value, ()))
            for surface in set(Categoria) - possible if possible or "ambiente" in meanings else ():
                self.example.allow(surface, at, heads.NONE)
            if not possible and "ambiente" not in meanings:
                self.example.allow("taste", at, heads.NONE)


def _one_of(mark: Mark, head: str) -> str:
    return next((value for value in mark.values(markup.PART) if value in heads.HEADS[head]), heads.NONE)


def _taste_of(act: str) -> str:
    return heads.WANTED if act in _ASKED else heads.DOUBTED if act == heads.DOUBTED else heads.DISCARDED


def example_from_marks(marked: MarkedText, passage: Passage, anchors: Anchors) -> Example:
    labeller = _MarkLabeller(marked, passage, anchors)
    labeller.label_jobs()
    labeller.label_figures()
    labeller.label_tastes()
    return labeller.example
