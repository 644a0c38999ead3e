from django.urls import path

from voice.offers import pages

app_name = "offers"
urlpatterns = [
    path("presupuesto/<slug:token>/", pages.page, name="page"),
]
