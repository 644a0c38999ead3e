from django.urls import path, re_path

from panel.imports import views

app_name = "imports"
urlpatterns = [
    path("", views.upload, name="upload"),
    re_path(r"^precios\.(?P<format>csv|xlsx)$", views.export, name="export"),
    path("trabajos.xlsx", views.recipes, name="recipes"),
]
