from django.db import models


class ApiKey(models.Model):
    """A portal's credential. Only its digest is kept, so it can be shown just once."""

    name = models.CharField("nombre", max_length=120, help_text="Qué portal o qué entorno la usa.")
    prefix = models.CharField("empieza por", max_length=12, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField("creada", auto_now_add=True)
    revoked_at = models.DateTimeField("revocada", null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "clave de API"
        verbose_name_plural = "claves de API"

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"
