"""An extractor's answer in the spec's shape, which has no jobs, as preferences that have them."""

from collections.abc import Iterator
from decimal import Decimal

from interpretation.renovation.brief import Brief, Place
from plano.budget.prices import Recipe
from plano.budget.recipes import cookbook
from plano.budget.values import evolve
from plano.budget.vocabulary import Calidad, Categoria, Extension, Medida, TipoReforma, Unidad, Urgencia
from plano.budget.wire import Json, optional_decimal, optional_member
from voice.preferences.declared import declared_layout
from voice.preferences.edits import exclude, in_layout, put_job
from voice.preferences.layout import HOME, Layout
from voice.preferences.revision import completed
from voice.preferences.rooms import renovate
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Exclusion, MaterialChoice, Setting
from voice.preferences.views import OWN_MATERIAL, PARTITION, VIEWED_EVIDENCE, WHOLE_ROOM
from voice.preferences.wire import ajuste_from_wire, evidence_from_wire

Prefs = AbstractedPreferences


def unknown_names(data: Json, setting: Setting) -> Iterator[str]:
    """Faults of the answer itself. It must have none before it is read."""
    book, seen = setting.book, set[str]()
    for index, element in enumerate(data["elementos"]):
        recipe = book.on_offer(element["key"])
        if not (recipe and recipe.rates) or recipe.key in seen:
            yield f"elementos[{index}]: ese extra no existe o está repetido."
        seen.add(element["key"])
    if not all(_structural(name, setting) for name in data.get("obrasEstructurales", ())):
        yield "obrasEstructurales: nombra una obra que no existe."
    for side, restrictions in data.get("alcance", {}).items():
        names = {restriction["obra"].removeprefix(OWN_MATERIAL) for restriction in restrictions} - {WHOLE_ROOM}
        if not all(cookbook(book).called(name) for name in names):
            yield f"alcance.{side}: nombra un trabajo que no existe."
    for categoria, codigo in data["materialSelections"].items():
        if codigo not in book.items:
            yield f"materialSelections.{categoria}: ese artículo no está en el catálogo."
    yield from (
        f"materiales: «{m['categoria']}» no está en el catálogo."
        for m in data.get("materiales", ())
        if m["codigo"] not in book.items
    )
    yield from (
        f"ajustes[{at}]: no es una regla en vigor."
        for at, a in enumerate(data["ajustes"])
        if a["key"] not in book.ajustes
    )


def from_proposal(data: Json, setting: Setting) -> Prefs:
    """The whole renovation of the declared rooms, unless it or the form restricts the job, plus what it names."""
    raw, alcance = setting.raw, data.get("alcance", {})
    m2 = optional_decimal(data.get("m2Suelo")) or raw.m2_suelo
    layout = declared_layout(raw, m2, Brief(), True, setting.book)
    for size in data.get("superficies", ()):
        for room in layout.at(Place(TipoReforma(size["tipoReforma"]), None)):
            layout.change(room.id, m2=room.m2 or optional_decimal(size.get("m2Suelo")))
    prefs = _tastes(data, layout, m2)
    if raw.extension is Extension.COMPLETA or not (raw.extension or raw.trabajos or alcance.get("solo")):
        prefs = renovate(prefs, layout.declared, setting, home=True)
    for restriction in alcance.get("sin", ()):
        prefs = _restricted(prefs, restriction, layout, setting, only=False)
    for key in prefs.descartados:
        prefs = exclude(prefs, Exclusion(key), setting) if key in setting.book.recipes else prefs
    for restriction in alcance.get("solo", ()):
        prefs = _restricted(prefs, restriction, layout, setting, only=True)
    for job, places in _jobs(data, layout, setting):
        prefs = put_job(prefs, job, places, layout, setting)
    made = completed(prefs, setting)
    said = {
        "confianza": data["confianza"],
        "resumen": data["resumen"],
        "campos_faltantes": tuple(data["camposFaltantes"]),
    }
    return evolve(made, ajustes=prefs.ajustes, evidencias=prefs.evidencias, **said)


def _places(data: Json) -> tuple[Place, ...]:
    return (Place(TipoReforma(data["estancia"]), None),) if data.get("estancia") else ()


def _tastes(data: Json, layout: Layout, m2: Decimal | None) -> Prefs:
    materials = data.get("materiales") or [{"categoria": k, "codigo": v} for k, v in data["materialSelections"].items()]
    return Prefs(
        calidad_global=Calidad(data["calidadGlobal"]),
        rooms=tuple(layout.rooms),
        home_m2=layout.home_m2,
        materials=tuple(
            MaterialChoice(Categoria(m["categoria"]), m["codigo"], layout.ids_at(_places(m))) for m in materials
        ),
        urgencia=optional_member(Urgencia, data["urgencia"]),
        presupuesto_target=data["presupuestoTarget"],
        m2_suelo=m2,
        estilo_render=tuple(data["estiloRender"]),
        ajustes=tuple(ajuste_from_wire(ajuste, layout.ids_at(_places(ajuste))) for ajuste in data["ajustes"]),
        descartados=tuple(data.get("descartados", ())),
        refused_materials=tuple(data.get("materialesDescartados", ())),
        por_valorar=tuple(data.get("porValorar", ())),
        evidencias=tuple(
            evidence_from_wire(e) for e in data.get("evidencias", ()) if e["campo"] not in VIEWED_EVIDENCE
        ),
    )


def _restricted(prefs: Prefs, restriction: Json, layout: Layout, setting: Setting, *, only: bool) -> Prefs:
    recipes, rooms = cookbook(setting.book), layout.ids_at(_places(restriction))
    name = restriction["obra"].removeprefix(OWN_MATERIAL)
    if name == WHOLE_ROOM and only:
        return renovate(in_layout(prefs, layout), [r for r in layout.rooms if r.id in rooms or not rooms], setting)
    recipe = (
        recipes.whole_for(TipoReforma(restriction.get("estancia") or HOME))
        if name == WHOLE_ROOM
        else recipes.called(name)
    )
    if recipe is None:
        return prefs
    if only or name != restriction["obra"]:
        return put_job(prefs, Actuacion(recipe.key, rooms, supplied=not only), (), layout, setting)
    return exclude(prefs, Exclusion(recipe.key, rooms), setting)


def _structural(name: str, setting: Setting) -> Recipe | None:
    recipe = cookbook(setting.book).called(name)
    return recipe if recipe and recipe.structural else None


def _jobs(data: Json, layout: Layout, setting: Setting) -> Iterator[tuple[Actuacion, tuple[Place, ...]]]:
    proofs = [evidence_from_wire(proof) for proof in data.get("evidencias", ())]

    def words(campo: str, valor: str) -> Json:
        return {"words": tuple(proof.source for proof in proofs if (proof.campo, proof.valor) == (campo, valor))}

    for key in setting.raw.trabajos:
        if setting.book.on_offer(key):
            yield Actuacion(key), ()
    for element in data["elementos"]:
        recipe, count = setting.book.recipes[element["key"]], element.get("cantidad", 1)
        counted = recipe.unidad is Unidad.UD and element.get("cantidadDicha", count > 1)
        tipos = element.get("estancias", ())
        rooms = [room.id for room in layout.rooms if room.tipo in tipos or (not tipos and room.among(recipe.rooms))]
        spread = recipe.medida is not Medida.UNIDAD or element.get("enCadaEstancia", False)
        job = Actuacion(
            recipe.key,
            tuple(rooms if spread else rooms[:count] if tipos else ()),
            Decimal(count) if counted else None,
            several=spread and len(rooms) > 1,
            opcional=element.get("opcional", False),
            **words("elementos", recipe.key),
        )
        yield job, ()
    for name in data.get("obrasEstructurales") or [PARTITION] * data["estructural"]:
        if work := _structural(name, setting):
            times = data.get("tabiques", 1) if name == PARTITION else 1
            yield Actuacion(work.key, times=times, **words("obrasEstructurales", name)), ()
