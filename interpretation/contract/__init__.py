"""InterpretationResult v1: its catalogs, its shapes and the rules that any interpreter must keep.

Everything here works from a plain Python program, with no settings and no database.
"""
# ruff: noqa: F401

from interpretation.contract.actions import ACTION_TYPES
from interpretation.contract.catalogs import *  # noqa: F403
from interpretation.contract.domain import check_domain_combination
from interpretation.contract.params import CRITERIA_PARAMS, PARAM_KEYS, PARAM_SPECS, validate_param_value
from interpretation.contract.refinement import resolve_refined_criteria
from interpretation.contract.schema_keys import SCHEMA_KEYS
from interpretation.contract.validation import validate_interpretation_result, validate_runtime_interpretation
