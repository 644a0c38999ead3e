from django.urls import path

from panel.privacy import views

app_name = "privacy"
urlpatterns = [
    path("empresa/privacidad/", views.home, name="home"),
    path("empresa/privacidad/plazo/", views.set_period, name="period"),
    path("empresa/privacidad/buscar/", views.search, name="search"),
    path("empresa/privacidad/exportar/", views.export, name="export"),
    path("empresa/privacidad/borrar/", views.erase, name="erase"),
    path("empresa/privacidad/solicitudes/<int:pk>/", views.person, name="person"),
    path("empresa/privacidad/solicitudes/<int:pk>/conservar/", views.keep, name="keep"),
    path("empresa/privacidad/conservados/", views.contracts, name="contracts"),
    path("empresa/privacidad/conservados/<int:pk>.pdf", views.contract_pdf, name="contract"),
]
