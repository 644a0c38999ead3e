"""The capability registry: what the host can do for each intent, and on what conditions. Nothing here does it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from plano.api.json_values import Json


@dataclass(frozen=True, slots=True)
class Action:
    type: str
    intents: tuple[str, ...]
    binding: str
    """The host's route or operation behind it, for a reader: never called."""
    authorization: tuple[str, ...] = ()
    writes: bool = False
    minimum_confirmation: str = "none"
    available: bool = True
    requires: tuple[tuple[str, ...], ...] = ()
    """One param of each group."""
    saved_search_only: bool = False
    persistent: bool = False
    """Whether the action rewrites the active saved search."""
    makes_public: bool = False

    @property
    def status(self) -> str:
        return "available" if self.available else "planned"

    def capability(self) -> Json:
        return {"status": self.status, "actionType": self.type, "authorization": list(self.authorization)}

    def unmet(self, params: Container[str]) -> list[tuple[str, ...]]:
        """The required groups that these params leave open. The first of a group is the one to ask for."""
        return [group for group in self.requires if not any(param in params for param in group)]


_SIGNED_IN = ("authenticated",)
_OWNER = (*_SIGNED_IN, "owner")
_VERIFIED_OWNER = (*_OWNER, "verified_email")

_ACTIONS = (
    Action(
        "match.preview_criteria",
        ("discover.search", "discover.refine", "discover.show_matches"),
        "generateCandidatesForRequirement",
        available=False,
    ),
    Action(
        "match.requirement_candidates",
        ("discover.show_matches", "discover.search"),
        "GET /api/match/requirements/:requirementId/candidates",
        _OWNER,
        saved_search_only=True,
    ),
    Action(
        "requirement.refine",
        ("discover.refine",),
        "applyRequirementRefinement",
        _VERIFIED_OWNER,
        writes=True,
        minimum_confirmation="required",
        requires=(("requirementReference",),),
        saved_search_only=True,
        persistent=True,
    ),
    Action(
        "requirement.save_private",
        ("discover.save",),
        "a requirement with private visibility",
        _SIGNED_IN,
        writes=True,
        minimum_confirmation="required",
        available=False,
    ),
    Action(
        "requirement.publish",
        ("discover.allow_recommendations",),
        "a requirement with public visibility",
        (*_VERIFIED_OWNER, "publish_entitlement"),
        writes=True,
        minimum_confirmation="required_public_visibility",
        requires=(("requirementId", "requirementReference"),),
        makes_public=True,
    ),
    Action(
        "conversation.attach_requirement",
        ("discover.select_existing",),
        "PATCH /api/conversations/:id",
        _OWNER,
        writes=True,
        minimum_confirmation="required",
        requires=(("requirementId",), ("conversationId",)),
    ),
    Action("conversation.open", ("discover.recover",), "conversation queries", _OWNER, requires=(("conversationId",),)),
    Action(
        "listing.open", ("listing.inspect",), "GET /api/listings/:id", requires=(("listingId", "listingReference"),)
    ),
    Action("publish_wizard.open", ("publish.start_offer",), "the publishing wizard", _SIGNED_IN),
    Action(
        "publish_wizard.continue",
        ("publish.continue",),
        "the publishing wizard, on one's own draft",
        _OWNER,
        requires=(("listingId",),),
    ),
    Action("navigate.leads", ("attend.leads",), "GET /api/leads", _SIGNED_IN),
    Action("navigate.activity", ("attend.activity",), "GET /api/listing-events", _SIGNED_IN),
    Action("navigate.wall", ("nav.wall",), "the feed", _SIGNED_IN),
    Action("help.show", ("system.help",), "a fixed template"),
)
ACTION_TYPES: Mapping[str, Action] = MappingProxyType({action.type: action for action in _ACTIONS})

_USUAL = {intent: action for action in _ACTIONS if not action.saved_search_only for intent in action.intents}
_ON_A_SAVED_SEARCH = _USUAL | {
    "discover.refine": ACTION_TYPES["requirement.refine"],
    "discover.show_matches": ACTION_TYPES["match.requirement_candidates"],
}


def has_saved_search(context: Json) -> bool:
    return context.get("activeSearch", {}).get("kind") == "saved"


def action_for(intent: str, context: Json) -> Action:
    """The action that an intent takes in this `input.context`."""
    return (_ON_A_SAVED_SEARCH if has_saved_search(context) else _USUAL)[intent]
