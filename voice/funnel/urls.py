from django.urls import path

from voice.funnel import pages

app_name = "funnel"
urlpatterns = [
    path("r/<slug:slug>/", pages.lead_form, name="form"),
    path("r/<slug:slug>/logo.png", pages.logo, name="logo"),
    path("solicitud/<slug:token>/", pages.thanks, name="thanks"),
]
