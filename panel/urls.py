from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from django.views.generic import TemplateView

from plano.firms.access import member_required

app_name = "panel"
urlpatterns = [
    path("", member_required(TemplateView.as_view(template_name="panel/base.html")), name="leads"),
    path("entrar/", LoginView.as_view(template_name="panel/login.html"), name="login"),
    path("salir/", LogoutView.as_view(), name="logout"),
]
