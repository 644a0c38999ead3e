"""The works that lay a chosen material, and those that only patch a surface."""

from typing import NamedTuple

from plano.budget.vocabulary import Categoria

PAINT, TILING, PAPERING = "pintura", "alicatado", "empapelado"
CLADDING = frozenset({TILING, PAPERING})
WORKS_OF_SURFACE = {categoria: frozenset({categoria.value}) for categoria in Categoria} | {
    Categoria.SUELO: frozenset({"solado", "tarima"}),
    Categoria.PARED: CLADDING | {PAINT},
}
SURFACE_OF_WORK = {work: categoria for categoria, works in WORKS_OF_SURFACE.items() for work in works}
SURFACE_WORKS = frozenset(SURFACE_OF_WORK) - {PAINT}
"""Works whose own price is only the fitting of an item."""


class Surface(NamedTuple):
    works: frozenset[str]
    """Any of them renews it."""
    walls: bool = False


_FLOOR = Surface(WORKS_OF_SURFACE[Categoria.SUELO])
_PLASTER = Surface(frozenset({"enlucido", "enfoscado", "quitar_gotele"}), walls=True)
_CEILING = Surface(frozenset({"enlucido_techo", "falso_techo"}))
PATCHES = {
    "parche_yeso": (_PLASTER,),
    "parche_pintura": (Surface(frozenset({"pintura_techo"})),),
    "remates_derribo": (_FLOOR, _PLASTER, _CEILING),
}
"""The surfaces that each one makes good."""


def usual_work(categoria: Categoria, *, wet: bool) -> str:
    """The work that finishes a surface when nobody has chosen."""
    if categoria is Categoria.SUELO:
        return "solado" if wet else "tarima"
    if categoria is Categoria.PARED:
        return TILING if wet else PAINT
    return categoria.value
