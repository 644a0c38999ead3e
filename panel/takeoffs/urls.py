from django.urls import path

from panel.takeoffs import loading, settling

app_name = "takeoffs"
urlpatterns = [
    path("solicitudes/mediciones/", loading.load, name="load"),
    path("solicitudes/<int:pk>/valorar/", settling.lines, name="settle"),
    path("solicitudes/<int:pk>/valorar/<int:concepto>/buscar/", settling.search, name="search"),
]
