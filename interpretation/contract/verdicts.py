"""A validator's verdict, and the contract's own faults. Codes are stable; messages never quote the person's text."""

from typing import Any, TypedDict

from plano.api.faults import Fault


class Verdict(TypedDict):
    valid: bool
    errors: list[Fault]


BREACHES = {
    # Keys and params
    "forbidden_key": "El contrato no admite puntuaciones ni probabilidades.",
    "unknown_param": "No es un parámetro del contrato.",
    "wrong_control": "Este parámetro solo se responde con: {controls}.",
    "not_a_list": "remove solo se aplica a una lista.",
    # Versions and run time
    "lexicon_version_mismatch": "El léxico vigente es el {current}.",
    "expected_input_required": "En ejecución hace falta la entrada original.",
    "input_mismatch": "No coincide con la entrada original.",
    "reference_interpreter": "Un intérprete de referencia no se admite en ejecución.",
    "planned_action": "Una acción planificada no se puede proponer en ejecución.",
    # Provenance
    "invalid_span": "Debe abarcar al menos un carácter y quedar dentro del texto, contado en puntos de código.",
    "matched_mismatch": "No es el fragmento del texto que señala span.",
    "source_not_allowed": "Este valor no puede venir de ahí.",
    "context_path_required": "Hace falta path para señalar el valor.",
    "context_not_found": "El contexto no contiene lo que se cita.",
    "context_value_mismatch": "El contexto tiene ahí otro valor.",
    "selection_not_found": "No hay ninguna selección con ese selectionId.",
    "selection_mismatch": "La selección tiene otro control, otro parámetro u otro valor.",
    "selection_overridden": "La persona eligió otro valor con un control, que manda sobre el texto y el contexto.",
    "ordinal_out_of_range": "Esa posición no está entre los resultados visibles.",
    # Changes and the scope of a refinement
    "changes_not_allowed": "Solo discover.refine admite cambios.",
    "active_search_required": "No hay una búsqueda activa que refinar.",
    "conflicting_changes": "Otro cambio repite o contradice este.",
    "param_and_change": "Un parámetro va en params o en changes, no en ambos.",
    "nothing_to_remove": "Ese elemento no está en la búsqueda activa.",
    "saved_search_required": "Hace falta que la búsqueda activa esté guardada.",
    "refinement_out_of_scope": "Un refinamiento solo puede afectar a la búsqueda activa.",
    # Location
    "location_mismatch": "Con esta evidencia, la resolución es {expected}.",
    "location_not_inherited": "La ubicación solo se hereda en un discover.refine que no la toca.",
    "location_precedence": "Tiene precedencia la ubicación {expected}.",
    # Domain
    "operation_mismatch": "Esta operación no corresponde a la entidad {entity}.",
    "subtype_mismatch": "Este subtipo no corresponde a la entidad {entity}.",
    "unrepresentable": "No cabe en este tipo de búsqueda o de anuncio.",
    "search_too_vague": "Una búsqueda necesita un tipo o una operación.",
    "budget_inverted": "budgetMin no puede superar a budgetMax.",
    # Capability, action and confirmation
    "capability_required": "Un resultado reconocido declara la capacidad de su acción.",
    "capability_mismatch": "No coincide con el registro de acciones.",
    "action_intent_mismatch": "Esta acción no atiende esa intención.",
    "action_capability_mismatch": "No es la acción que declara capability.",
    "action_required": "Un resultado reconocido propone su acción cuando está disponible.",
    "action_not_allowed": "Solo un resultado reconocido propone una acción.",
    "action_param_required": "La acción necesita {params}.",
    "confirmation_too_weak": "La acción exige al menos la confirmación {minimum}.",
    "confirmation_without_action": "Sin acción propuesta, la confirmación es none.",
    # Status
    "intent_required": "El estado {status} necesita una intención.",
    "not_allowed_for_status": "El estado {status} no lo admite.",
    "intent_options_required": "Hacen falta al menos dos intenciones distintas.",
    "nothing_to_clarify": "Hace falta al menos un faltante o una ambigüedad.",
    "out_of_scope_required": "Hace falta un fragmento con el motivo OUT_OF_SCOPE_REQUEST.",
    "not_missing": "El resultado ya da un valor a este parámetro.",
    # Requests
    "not_a_refinement": "Solo se resuelve un discover.refine reconocido.",
    "interpreter_failed": "El intérprete no dio un resultado que cumpla el contrato.",
    "lexicon_empty": "El vocabulario de inmuebles está vacío. Se carga con «plano setup».",
}


def breach(path: str, code: str, **details: Any) -> Fault:
    """A fault against one of the contract's rules, beyond the types and sizes that any JSON document is checked for."""
    return {"path": path, "code": code, "message": BREACHES[code].format(**details)}


def verdict(errors: list[Fault]) -> Verdict:
    return {"valid": not errors, "errors": errors}
