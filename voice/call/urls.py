from django.urls import path

from voice.call import api, pages
from voice.call.retell.webhook import webhook

app_name = "call"
urlpatterns = [
    path("solicitud/<slug:token>/llamada/", pages.call_page, name="page"),
    path("api/v1/leads/<slug:token>/call/", api.CallView.as_view(), name="api-call"),
    path("api/v1/leads/<slug:token>/call/turns/", api.TurnsView.as_view(), name="api-turns"),
    path("api/v1/leads/<slug:token>/call/audio/", api.AudioView.as_view(), name="api-audio"),
    path("api/v1/leads/<slug:token>/call/hang-up/", api.HangUpView.as_view(), name="api-hang-up"),
    path("api/v1/leads/<slug:token>/call/withdrawal/", api.WithdrawalView.as_view(), name="api-withdrawal"),
    path("api/v1/firms/<slug:slug>/dictation/", api.DictationView.as_view(), name="api-dictation"),
    path("webhooks/retell/", webhook, name="retell"),
]
