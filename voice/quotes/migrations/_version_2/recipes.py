"""The starter recipes that stand for what version 1 worked out in code."""

from typing import NamedTuple

from .rooms import WET, Extras, Json


class Recipe(NamedTuple):
    label: str
    unidad: str
    main: tuple[str, ...] = ()
    """The works that are the job itself."""
    others: tuple[str, ...] = ()
    tipos: tuple[str, ...] = ()
    """The rooms that it is done in; none means any."""
    alias: str = ""


RECIPES = {
    "reforma_integral": Recipe("Reforma integral de vivienda", "m2"),
    "reforma_cocina": Recipe("Reforma completa de cocina", "m2"),
    "reforma_bano": Recipe("Reforma completa de baño", "m2"),
    "reforma_estancia": Recipe("Reforma completa de estancia", "m2"),
    "suelo": Recipe("Suelo nuevo", "m2", ("solado", "tarima"), ("levantar_suelo", "nivelar_suelo", "rodapie")),
    "alicatar": Recipe(
        "Alicatar o revestir paredes", "m2", ("alicatado",), ("picar_alicatado", "enfoscado", "enlucido")
    ),
    "pintar": Recipe("Pintura", "m2", ("pintura", "pintura_techo"), alias="pintura"),
    "fontaneria": Recipe("Fontanería nueva, por cocina o baño", "ud", (), ("punto_agua", "red_fontaneria"), WET),
    "instalacion_electrica": Recipe(
        "Instalación eléctrica nueva",
        "m2",
        others=(
            *("punto_electrico", "cuadro_electrico", "telecomunicaciones"),
            *("retirar_instalaciones", "ayudas", "enlucido_techo"),
        ),
        alias="electricidad",
    ),
    "muebles_cocina": Recipe("Muebles de cocina", "ml", ("mobiliario",), ("desmontaje",), WET, "mobiliario"),
    "encimera": Recipe("Encimera", "ml", ("encimera",), tipos=("cocina",)),
    "grifo": Recipe("Grifo", "ud", ("griferia",), tipos=WET, alias="griferia"),
    "inodoro": Recipe("Inodoro", "ud", ("inodoro",), ("desmontaje",), ("bano",)),
    "lavabo": Recipe("Lavabo con su mueble", "ud", ("lavabo",), tipos=("bano",)),
    "plato_ducha": Recipe("Plato de ducha", "ud", ("plato_ducha",), tipos=("bano",)),
    "fregadero": Recipe("Fregadero", "ud", ("fregadero",), ("desmontaje",), ("cocina",)),
    "tirar_tabique": Recipe("Tirar un tabique", "m2", others=("tabique",), alias="tabique"),
    "muro_carga": Recipe("Abrir un muro de carga", "ml", ("muro_carga",), ("proyecto",), alias="muro_carga"),
    "mover_humedo": Recipe("Mover la cocina o el baño", "ud", ("mover_humedo",), alias="mover_humedo"),
}
FIXTURES = ("inodoro", "lavabo", "plato_ducha", "fregadero")
OF_TRABAJO = {
    "suelo": ("suelo",),
    "pared": ("alicatar",),
    "pintura": ("pintar",),
    "fontaneria": ("fontaneria",),
    "electricidad": ("instalacion_electrica",),
    "mobiliario": ("muebles_cocina",),
    "encimera": ("encimera",),
    "sanitarios": FIXTURES,
    "griferia": ("grifo",),
}
OF_OBRA = {"tabique": "tirar_tabique", "muro_carga": "muro_carga", "mover_humedo": "mover_humedo"}


def key_in(key: str, extras: Extras) -> str:
    """Where a firm's own extra has a starter recipe's key, the starter one is copied under another."""
    return f"{key}_base" if key in extras and key != "plato_ducha" else key


def recipe_of(job: Json) -> Recipe | None:
    return RECIPES.get(job["key"].removesuffix("_base")) if job["importe"] is None else None
