"""A store that is full or down is no fault in the request: the person is told so, and that it is worth repeating."""

import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from plano.lib.files import StoreFailed
from plano.web.refusals import refusal

logger = logging.getLogger(__name__)
RETRY_SECONDS = 60


class Outages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, StoreFailed | OperationalError):
            return None
        logger.error("A store failed", exc_info=exception)
        what = "guardar archivos" if isinstance(exception, StoreFailed) else "atenderte"
        text = f"Ahora mismo no podemos {what}. El fallo es nuestro: vuelve a probar dentro de unos minutos."
        response = refusal(request, 503, "unavailable", "No se ha podido hacer", text)
        response["Retry-After"] = RETRY_SECONDS
        return response
