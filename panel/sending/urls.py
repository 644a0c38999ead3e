from django.urls import path

from panel.sending import agreements, mails, pipeline, views

app_name = "sending"
urlpatterns = [
    path("seguimiento/", pipeline.pipeline, name="pipeline"),
    path("seguimiento/<int:pk>/hecho/", pipeline.followed_up, name="followed-up"),
    path("solicitudes/<int:pk>/enviar/", views.send, name="send"),
    path("solicitudes/<int:pk>/enviar/correo/", views.mail, name="mail"),
    path("solicitudes/<int:pk>/enviar/correos/", views.mail_states, name="mails"),
    path("solicitudes/<int:pk>/enviar/enlace/", views.renew, name="renew"),
    path("correos/<int:pk>/reenviar/", mails.resend, name="resend"),
    path("correos/<int:pk>/descartar/", mails.dismiss, name="dismiss"),
    path("solicitudes/<int:pk>/enviar/v<int:number>/acordar/", agreements.agree, name="agree"),
    path("solicitudes/<int:pk>/enviar/v<int:number>/justificante/", agreements.receipt, name="receipt"),
    path("solicitudes/<int:pk>/enviar/acordado-v<int:number>.pdf", agreements.agreed_pdf, name="agreed-pdf"),
    path("solicitudes/<int:pk>/enviar/v<int:number>.<slug:format>", views.document, name="document"),
]
