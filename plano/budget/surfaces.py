"""The works that lay a chosen material."""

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


def usual_work(categoria: Categoria, *, wet: bool) -> str:
    """The work that finishes a surface when nobody has chosen."""
    if categoria is Categoria.SUELO:
        return "solado" if wet else "tarima"
    if categoria is Categoria.PARED:
        return TILING if wet else PAINT
    return categoria.value
