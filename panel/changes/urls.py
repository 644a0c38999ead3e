from django.urls import path

from panel.changes import views

app_name = "panel-changes"
urlpatterns = [
    path("solicitudes/<int:pk>/calidades/", views.qualities, name="qualities"),
    path("solicitudes/<int:pk>/cambios/", views.changes, name="changes"),
    path("solicitudes/<int:pk>/cambios/<int:asked>/", views.decide, name="decide"),
    path("solicitudes/<int:pk>/cambios/<int:asked>/marcados/", views.ticked, name="ticked"),
]
