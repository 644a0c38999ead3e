"""The requests that a person can make of the portal, as the verbs and things that a clause must hold."""

SEARCH, REFINE, MATCHES, SAVE = "discover.search", "discover.refine", "discover.show_matches", "discover.save"
ALLOW, SELECT, RECOVER = "discover.allow_recommendations", "discover.select_existing", "discover.recover"
INSPECT, OFFER, CONTINUE = "listing.inspect", "publish.start_offer", "publish.continue"
LEADS, ACTIVITY, WALL, HELP = "attend.leads", "attend.activity", "nav.wall", "system.help"
OUT_OF_SCOPE = "out_of_scope"

# The first pattern that fits wins. It lists tags, all needed; "a|b" is either, and an intent stands for its phrases.
PATTERNS = [
    (OUT_OF_SCOPE, "delete account|ad|conversation|search|own_searches|messages"),
    (OUT_OF_SCOPE, f"delete {CONTINUE}|{SELECT}|{RECOVER}|{LEADS}|{ACTIVITY}"),
    (OUT_OF_SCOPE, "other_request"),
    (OUT_OF_SCOPE, "save position"),
    (ALLOW, ALLOW),
    (ALLOW, "agents send"),
    (ALLOW, "allow proposals|agents"),
    (ALLOW, "publish|public search|own_searches"),
    (ALLOW, "that send proposals"),
    (SELECT, SELECT),
    (SELECT, "own_searches"),
    (SELECT, "use search"),
    (SELECT, "resume|open search earlier|named"),
    (SAVE, SAVE),
    (SAVE, "save search|filter|everything|demonstrative"),
    (CONTINUE, CONTINUE),
    (CONTINUE, "resume|unfinished ad|publish"),
    (RECOVER, RECOVER),
    (RECOVER, "conversation resume|see|open|go|earlier|want|seek|that|possessive"),
    (LEADS, LEADS),
    (LEADS, "who inquired"),
    (LEADS, "inquired ad|possessive"),
    (LEADS, "see|exists|have|who|possessive messages"),
    (ACTIVITY, ACTIVITY),
    (WALL, WALL),
    (OUT_OF_SCOPE, "book|pay|contact"),
    (OUT_OF_SCOPE, "telephone agents|see|want|seek"),
    (INSPECT, f"position|{INSPECT}"),
    (MATCHES, MATCHES),
    (SAVE, "save"),
    (HELP, HELP),
]
