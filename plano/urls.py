"""Root URLs. The packages above this one are named, never imported."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from plano.ops.health import health
from plano.web.signed_out import session

admin.site.site_header = admin.site.site_title = "Administración de Plano"

handler400 = "plano.web.request_size.bad_request"

urlpatterns = [
    path("", include("interpretation.portal.urls")),
    path("", RedirectView.as_view(url="/panel/"), name="home"),
    path("salud/", health, name="health"),
    path("sesion/", session, name="session"),
    path("admin/", admin.site.urls),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("panel/vocabulario/", include("panel.workbench.urls")),
    path("panel/precios/importar/", include("panel.imports.urls")),
    path("panel/", include("panel.urls")),
    path("panel/", include("panel.changes.urls")),
    path("panel/", include("panel.takeoffs.urls")),
    path("panel/", include("panel.sending.urls")),
    path("panel/", include("panel.team.urls")),
    path("panel/", include("panel.privacy.urls")),
    path("", include("voice.offers.urls")),
    path("", include("voice.changes.urls")),
    path("", include("voice.funnel.urls")),
    path("", include("voice.call.urls")),
]
