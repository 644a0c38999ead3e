from django.urls import path

from voice.offers import pages

app_name = "offers"
urlpatterns = [
    path("presupuesto/<slug:token>/", pages.page, name="page"),
    path("presupuesto/<slug:token>/total/", pages.figures, name="figures"),
    path("presupuesto/<slug:token>/visto/", pages.seen, name="seen"),
    path("presupuesto/<slug:token>/desistir/", pages.withdrawal, name="withdraw"),
    path("presupuesto/<slug:token>/acordado-v<int:number>.pdf", pages.agreed_pdf, name="agreed-pdf"),
    path("presupuesto/<slug:token>/foto-<int:photo>.jpg", pages.photo, name="photo"),
    path("presupuesto/<slug:token>/v<int:number>.pdf", pages.pdf, name="pdf"),
]
