"""The product's URLs, and a bare DRF view to measure the interpret endpoint against."""

from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from plano.urls import handler400  # noqa: F401
from plano.urls import urlpatterns as products


class Bare(APIView):
    permission_classes = []

    def post(self, request):
        return Response(request.data)


urlpatterns = [path("bare/", Bare.as_view(), name="bare"), *products]
