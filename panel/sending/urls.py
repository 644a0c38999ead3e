from django.urls import path

from panel.sending import pipeline, views

app_name = "sending"
urlpatterns = [
    path("seguimiento/", pipeline.pipeline, name="pipeline"),
    path("seguimiento/<int:pk>/hecho/", pipeline.followed_up, name="followed-up"),
    path("solicitudes/<int:pk>/enviar/", views.send, name="send"),
    path("solicitudes/<int:pk>/enviar/correo/", views.mail, name="mail"),
    path("solicitudes/<int:pk>/enviar/correos/", views.mail_states, name="mails"),
    path("solicitudes/<int:pk>/enviar/enlace/", views.renew, name="renew"),
    path("solicitudes/<int:pk>/enviar/v<int:number>.<slug:format>", views.document, name="document"),
]
