from django.urls import URLPattern

app_name = "call"
urlpatterns: list[URLPattern] = []
