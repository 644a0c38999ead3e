from django.urls import path

from panel.team import passwords, views
from plano.firms.access import member_required

app_name = "team"
urlpatterns = [
    path("empresa/equipo/", views.team, name="team"),
    path("empresa/equipo/invitar/", views.invite, name="invite"),
    path("empresa/equipo/invitaciones/<int:pk>/anular/", views.revoke, name="revoke"),
    path("empresa/equipo/<int:pk>/quitar/", views.remove, name="remove"),
    path("empresa/equipo/<int:pk>/permisos/", views.allow, name="allow"),
    path("empresa/equipo/<int:pk>/clave/", views.password_link, name="password-link"),
    path("empresa/equipo/clave/", member_required(passwords.ChangePassword.as_view()), name="password"),
    path("invitacion/<slug:token>/", views.join, name="join"),
    path("clave/", passwords.Reset.as_view(), name="reset"),
    path("clave/<uidb64>/<token>/", passwords.Confirm.as_view(), name="reset-confirm"),
]
