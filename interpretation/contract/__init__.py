"""InterpretationResult v1: its catalogs, its shapes and the rules that any interpreter must keep.

Everything here works from a plain Python program, with no settings and no database.
"""
# ruff: noqa: F401

from importlib import import_module
from typing import Any

from interpretation.contract.actions import ACTION_TYPES
from interpretation.contract.catalogs import *  # noqa: F403
from interpretation.contract.domain import check_domain_combination
from interpretation.contract.params import CRITERIA_PARAMS, PARAM_KEYS, PARAM_SPECS, validate_param_value
from interpretation.contract.refinement import resolve_refined_criteria

# These stand on the serializers, which load Django's ORM. The interpreter needs only the rest, and stays pure.
_ON_FIRST_USE = {
    "SCHEMA_KEYS": "schema_keys",
    "validate_interpretation_result": "validation",
    "validate_runtime_interpretation": "validation",
}
__all__ = [*(name for name in dir() if not name.startswith("_")), *_ON_FIRST_USE]


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)
