from django.urls import path

from voice.funnel import api, pages

app_name = "funnel"
urlpatterns = [
    path("r/<slug:slug>/", pages.lead_form, name="form"),
    path("r/<slug:slug>/logo.png", pages.logo, name="logo"),
    path("solicitud/<slug:token>/", pages.thanks, name="thanks"),
    path("api/v1/firms/<slug:slug>/", api.FirmView.as_view(), name="api-firm"),
    path("api/v1/firms/<slug:slug>/leads/", api.LeadsView.as_view(), name="api-leads"),
    path("api/v1/leads/<slug:token>/", api.LeadView.as_view(), name="api-lead"),
    path("api/v1/leads/<slug:token>/photos/", api.PhotosView.as_view(), name="api-photos"),
]
