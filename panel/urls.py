from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, include, path

from panel.firm import views as firm
from panel.leads import conceptos, detail, jobs, listing, photos, selection, setup, terms
from panel.prices import ajustes, edits, forms, lists, rises
from panel.prices.recipes import views as recipes
from plano.catalog.forms import ItemForm

lead = [
    path("", detail.detail, name="lead"),
    path("estado/", detail.set_status, name="lead-status"),
    path("recalcular/", detail.reprice, name="lead-reprice"),
    path("historial/", detail.history, name="lead-history"),
    path("significados/", detail.meanings, name="lead-meanings"),
    path("deshacer/", conceptos.undo, name="lead-undo"),
    path("fotos/", photos.add, name="lead-photos"),
    path("fotos/<int:photo>/", photos.show, name="lead-photo"),
    path("fotos/<int:photo>/accion/", photos.change, name="lead-photo-change"),
    path("borrador.<slug:format>", detail.document, name="lead-document"),
    path("cliente/", setup.client, name="lead-client"),
    path("estancias/", setup.rooms, name="lead-rooms"),
    path("condiciones/", terms.edit, name="lead-terms"),
    path("impuesto/", terms.tax, name="lead-tax"),
    path("duplicar/", setup.duplicate, name="lead-duplicate"),
    path("alcance/", jobs.extent, name="lead-extent"),
    path("trabajos/", jobs.change, name="job-change"),
    path("trabajos/nuevo/", jobs.add, name="job-add"),
    path("trabajos/buscar/", jobs.search, name="job-search"),
    path("conceptos/nuevo/", conceptos.add, name="concepto-add"),
    path("conceptos/buscar/", conceptos.search, name="concepto-search"),
    path("conceptos/quitados/", conceptos.removed, name="concepto-removed"),
    path("conceptos/elegidos/", selection.act, name="concepto-selection"),
    path("conceptos/trabajo/", selection.make_recipe, name="concepto-recipe"),
    path("capitulo/", selection.chapter, name="lead-chapter"),
    path("conceptos/<int:concepto>/celda/", conceptos.cell, name="concepto-cell"),
    path("conceptos/<int:concepto>/", conceptos.edit, name="concepto-edit"),
    path("conceptos/<int:concepto>/accion/", conceptos.act, name="concepto-act"),
]


def _add_and_edit(prefix: str, name: str, form_class: type, back: str) -> list[URLPattern]:
    options = {"form_class": form_class, "back": back}
    return [
        path(f"{prefix}nuevo/", edits.edit_price, options, name=f"{name}-add"),
        path(f"{prefix}<int:pk>/", edits.edit_price, options, name=name),
    ]


prices = [
    path("", lists.items, name="items"),
    *_add_and_edit("articulos/", "item", ItemForm, "panel:items"),
    path("obra/", lists.works, name="works"),
    path("obra/<int:pk>/", edits.edit_price, {"form_class": forms.WorkForm, "back": "panel:works"}, name="work"),
    path("trabajos/", recipes.recipes, name="recipes"),
    path("trabajos/nuevo/", recipes.edit_recipe, name="recipe-add"),
    path("trabajos/<int:pk>/", recipes.edit_recipe, name="recipe"),
    path("reglas/minimo/", edits.edit_minimum, name="minimum"),
    path("reglas/", lists.rules, name="rules"),
    *_add_and_edit("reglas/ajustes/", "ajuste", ajustes.AjusteForm, "panel:rules"),
    *_add_and_edit("reglas/impuestos/", "tax", forms.TaxForm, "panel:rules"),
    *_add_and_edit("reglas/zonas/", "zone", forms.ZoneForm, "panel:rules"),
    path("reglas/zonas/<int:pk>/quitar/", edits.remove_zone, name="zone-remove"),
    path("subir/", rises.raise_all, name="raise-prices"),
    path("subir/<int:pk>/deshacer/", rises.undo, name="undo-rise"),
    path("historial/", lists.history, name="price-history"),
]

app_name = "panel"
urlpatterns = [
    path("", listing.leads, name="leads"),
    path("entrar/", LoginView.as_view(template_name="panel/login.html"), name="login"),
    path("salir/", LogoutView.as_view(), name="logout"),
    path("solicitudes/nueva/", setup.new_lead, name="new-lead"),
    path("solicitudes/clientes/", setup.earlier_clients, name="earlier-clients"),
    path("solicitudes/<int:pk>/", include(lead)),
    path("precios/", include(prices)),
    path("empresa/", firm.details, name="firm"),
    path("empresa/guion/", firm.script, name="script"),
]
