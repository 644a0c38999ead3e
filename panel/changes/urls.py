from django.urls import URLPattern

app_name = "panel-changes"
urlpatterns: list[URLPattern] = []
