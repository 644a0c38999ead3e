"""Django looks here for the panel's admin pages."""

from panel.workbench import admin  # noqa: F401
