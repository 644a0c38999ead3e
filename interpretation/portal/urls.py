from django.urls import path

from interpretation.portal import api
from interpretation.portal.tryout.views import try_out

app_name = "portal"
urlpatterns = [
    path("api/v1/interpret/", api.InterpretView.as_view(), name="interpret"),
    path("api/v1/validate/", api.ValidateView.as_view(), name="validate"),
    path("api/v1/resolve/", api.ResolveView.as_view(), name="resolve"),
    path("api/v1/result-schema/", api.ResultSchemaView.as_view(), name="result-schema"),
    path("probar/", try_out, name="try"),
]
