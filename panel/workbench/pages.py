"""The pages that the panel and the admin both mount. Each view takes the request and a `Bench`."""

from collections.abc import Callable

from django.http import HttpResponse

from panel.workbench import entries, history, queue, review, trial

PAGES: list[tuple[str, Callable[..., HttpResponse], str]] = [
    ("", trial.try_sentence, "try"),
    ("pendientes/", queue.unknown_words, "queue"),
    ("entradas/", entries.listing, "entries"),
    ("entradas/nueva/", entries.add, "add"),
    ("entradas/<int:pk>/", entries.edit, "edit"),
    ("guardar/", review.confirm, "save"),
    ("historial/", history.listing, "history"),
    ("historial/<int:pk>/deshacer/", history.undo, "undo"),
    ("archivo/", entries.upload, "file"),
    ("archivo/exportar/", entries.download, "export"),
]
