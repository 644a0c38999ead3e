"""The closed vocabularies of the contract. Serializers, schemas and the lexicon all take their values from here."""

INTERPRETATION_CONTRACT_VERSION = "1"
CAPABILITY_REGISTRY_VERSION = "1"

MAX_TEXT_LENGTH = 2000
"""In Unicode code points, like every span."""

# States and structure

INTERPRETATION_STATUSES = ("recognized", "needs_clarification", "ambiguous_intent", "unsupported", "unrecognized")
INTERPRETER_KINDS = ("deterministic", "model", "reference")
INTERPRETATION_LOCALES = ("es-MX",)
INTERACTION_SURFACES = ("wall", "conversation", "temporary")
ACTIVE_SEARCH_KINDS = ("temporary", "saved")
CONTEXT_REFS = ("activeSearch", "visibleResults", "conversation", "locationDefaults")
INTENT_IDS = (
    "discover.search",
    "discover.refine",
    "discover.show_matches",
    "discover.save",
    "discover.allow_recommendations",
    "discover.select_existing",
    "discover.recover",
    "listing.inspect",
    "publish.start_offer",
    "publish.continue",
    "attend.leads",
    "attend.activity",
    "nav.wall",
    "system.help",
)
CONFIRMATION_LEVELS = ("none", "required", "required_public_visibility")
"""From the weakest to the strongest."""
CLARIFICATION_CONTROLS = (
    "choice",
    "number",
    "range",
    "toggle",
    "text",
    "place_search",
    "requirement_picker",
    "listing_picker",
    "conversation_picker",
)
UNPARSED_REASONS = ("UNKNOWN_TERM", "UNSUPPORTED_FIELD", "NEGATION_NOT_REPRESENTABLE", "OUT_OF_SCOPE_REQUEST")
PARAM_SOURCE_KINDS = ("text", "context", "control")
CHANGE_OPS = ("set", "clear", "remove")
CAPABILITY_STATUSES = ("available", "planned", "none")
AUTHORIZATION_REQUIREMENTS = ("authenticated", "owner", "verified_email", "publish_entitlement")
LOCATION_RESOLUTIONS = ("explicit", "conversation", "current_location", "profile", "unresolved")
"""In order of precedence."""
FORBIDDEN_KEYS = ("score", "confidence", "probability", "likelihood")

# The property domain

ENTITY_TYPE_VALUES = ("property", "service", "investment")
OPERATION_TYPE_VALUES = (
    "sale",
    "rent",
    "temporary_rent",
    "presale",
    "investment_offer",
    "service_offer",
    "exchange",
    "auction",
    "transfer",
    "service_request",
    "investment_request",
)
PROPERTY_TYPE_VALUES = (
    "house",
    "apartment",
    "land",
    "office",
    "warehouse",
    "commercial",
    "industrial",
    "building",
    "other",
)
SERVICE_TYPE_VALUES = (
    "legal",
    "notarial",
    "architecture",
    "construction",
    "structural_steel",
    "construction_engineering",
    "insurance",
    "mortgage",
    "financial_advisory",
    "valuation",
    "property_management",
    "photography",
    "referral",
    "other_service",
)
INVESTMENT_TYPE_VALUES = ("fibra", "fractional", "development")
LISTING_INTENTS = ("offer", "requirement")
AMENITY_VALUES = (
    "air_conditioning",
    "balcony",
    "beach_access",
    "cctv",
    "cistern",
    "clubhouse",
    "covered_parking",
    "coworking",
    "elevator",
    "event_room",
    "fitted_kitchen",
    "furnished",
    "garden",
    "gated_community",
    "green_areas",
    "grill",
    "gym",
    "jacuzzi",
    "laundry_room",
    "ocean_view",
    "patio",
    "playground",
    "pool",
    "roof_garden",
    "security",
    "service_room",
    "spa",
    "sports_court",
    "storage_room",
    "study",
    "terrace",
    "walk_in_closet",
)
PERIODICITY_VALUES = ("unspecified", "day", "week", "month")
CURRENCY_VALUES = ("MXN", "USD", "EUR")
