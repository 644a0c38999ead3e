from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from plano.web.edits import EditForm


class EditAdmin(admin.ModelAdmin[Any]):
    """An admin whose forms save only what the person changed."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if issubclass(form, EditForm):
            return form
        merging: Any = type(form.__name__, (EditForm, form), {})
        return merging


class DeletedWithOwner:
    """An admin for records that are never deleted by themselves, yet must not block deleting their firm or lead."""

    opts: Any

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        is_inline = hasattr(self, "parent_model")
        on_own_page = str(request.resolver_match.url_name).startswith(f"{self.opts.app_label}_{self.opts.model_name}_")
        return not (is_inline or on_own_page) and request.user.is_superuser


class ReadOnly(DeletedWithOwner):
    """Makes an admin page or an inline read-only, for records which only the product writes."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
