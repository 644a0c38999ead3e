from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django_tasks_db.admin import DBTaskResultAdmin
from django_tasks_db.models import DBTaskResult

admin.site.unregister(DBTaskResult)


@admin.register(DBTaskResult)
class JobAdmin(DBTaskResultAdmin):
    """The stock page, without the columns whose English headings cannot be translated."""

    list_display = ("task_path", "status", "enqueued_at", "started_at", "finished_at")  # type: ignore[assignment]
    list_filter = ("status",)  # type: ignore[assignment]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.list_display, "args_kwargs", "exception_class_path", "trace"]

    @admin.display(description="traza")
    def trace(self, job: DBTaskResult) -> str:
        return self.formatted_traceback(job)
