"""Django looks here for the panel's admin pages."""

import panel.prices.admin
import panel.prices.recipes.admin
import panel.workbench.admin  # noqa: F401
