"""The coherence rules: what a result must keep beyond its shape, in the order in which a verdict reports them."""

from interpretation.contract.rules import action, changes, domain, location, provenance, runtime, status

COHERENCE_RULES = (
    runtime.lexicon_is_current,
    provenance.fragments_quote_the_text,
    provenance.ids_and_zones_never_come_from_text,
    provenance.context_holds_what_is_cited,
    provenance.selections_hold_what_is_cited,
    provenance.controls_beat_text_and_context,
    provenance.ordinals_are_visible,
    provenance.references_name_the_saved_search,
    changes.only_a_refinement_has_changes,
    changes.context_sets_nothing,
    changes.each_param_is_decided_once,
    changes.only_active_elements_are_removed,
    location.places_follow_precedence,
    location.resolution_follows_the_evidence,
    domain.values_fit_together,
    domain.a_search_has_a_type_or_an_operation,
    action.capability_is_the_registrys,
    action.only_a_recognized_result_proposes,
    action.proposal_is_the_declared_capability,
    action.requirements_are_met,
    action.confirmation_suffices,
    changes.a_refinement_stays_on_the_active_search,
    status.intent_fits_the_status,
    status.parts_fit_the_status,
    status.status_has_its_grounds,
    status.missing_params_are_absent,
)
RUNTIME_RULES = (runtime.interpreter_is_no_reference, runtime.proposal_is_available)
