from django.urls import path

from voice.changes import pages

app_name = "changes"
urlpatterns = [
    path("presupuesto/<slug:token>/calidades/", pages.qualities, name="qualities"),
    path("presupuesto/<slug:token>/cambios/", pages.changes, name="request"),
]
