"""The requests that a person can make of the portal, as the verbs and things that a clause must hold."""

SEARCH, REFINE, MATCHES, SAVE = "discover.search", "discover.refine", "discover.show_matches", "discover.save"
ALLOW, SELECT, RECOVER = "discover.allow_recommendations", "discover.select_existing", "discover.recover"
INSPECT, OFFER, CONTINUE = "listing.inspect", "publish.start_offer", "publish.continue"
LEADS, ACTIVITY, WALL, HELP = "attend.leads", "attend.activity", "nav.wall", "system.help"
OUT_OF_SCOPE = "out_of_scope"

# The first pattern that fits wins. It lists tags that are all needed, the most telling one last; "a|b" is either,
# and an intent stands for its own phrases in the lexicon.
PATTERNS = [
    (OUT_OF_SCOPE, f"account|ad|conversation|search|own_searches|messages|{CONTINUE}|{SELECT}|{RECOVER} delete"),
    (OUT_OF_SCOPE, f"{LEADS}|{ACTIVITY} delete"),
    (OUT_OF_SCOPE, "ad lower"),
    (OUT_OF_SCOPE, "position save"),
    (ALLOW, ALLOW),
    (ALLOW, "send|proposals agents"),
    (ALLOW, "allow proposals|agents"),
    (ALLOW, "publish|public|allow search|own_searches"),
    (ALLOW, "that send proposals"),
    (SAVE, SAVE),
    (SELECT, SELECT),
    (SELECT, "own_searches"),
    (SELECT, "use|saved search"),
    (SELECT, "resume|open earlier|named search"),
    (SAVE, "save search|filter|everything"),
    (CONTINUE, CONTINUE),
    (CONTINUE, "ad|publish resume|unfinished"),
    (RECOVER, RECOVER),
    (RECOVER, "resume|see|open|go|earlier|want|seek|that|possessive conversation"),
    (LEADS, LEADS),
    (LEADS, "who|ad|possessive inquired"),
    (LEADS, "see|exists|have|who|possessive messages"),
    (ACTIVITY, ACTIVITY),
    (ACTIVITY, "ad views"),
    (WALL, WALL),
    (OUT_OF_SCOPE, "book|pay|contact|other_request"),
    (OUT_OF_SCOPE, "agents|see|want|seek telephone"),
    (OUT_OF_SCOPE, "to owner"),
    (INSPECT, f"position|{INSPECT}"),
    (MATCHES, MATCHES),
    (SAVE, "save"),
    (HELP, HELP),
]
