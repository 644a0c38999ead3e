"""Django's own password views, in the panel's clothes."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy

from panel.team.forms import QueuedResetForm


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "team/password_change.html"
    success_url = reverse_lazy("team:team")
    success_message = "Contraseña cambiada."


class Reset(SuccessMessageMixin, views.PasswordResetView):
    template_name = "team/reset.html"
    form_class = QueuedResetForm
    success_url = reverse_lazy("panel:login")
    success_message = "Si ese correo tiene una cuenta, recibirá un enlace en unos minutos."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_ENABLED:
            return render(request, "team/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)


class Confirm(SuccessMessageMixin, views.PasswordResetConfirmView):
    template_name = "team/reset_confirm.html"
    success_url = reverse_lazy("panel:login")
    success_message = "Contraseña cambiada. Ya puedes entrar."
