"""Short names for the contract's intents. Each is also the tag of that intent's phrases in the lexicon."""

SEARCH, REFINE, MATCHES, SAVE = "discover.search", "discover.refine", "discover.show_matches", "discover.save"
ALLOW, SELECT, RECOVER = "discover.allow_recommendations", "discover.select_existing", "discover.recover"
INSPECT, OFFER, CONTINUE = "listing.inspect", "publish.start_offer", "publish.continue"
LEADS, ACTIVITY, WALL, HELP = "attend.leads", "attend.activity", "nav.wall", "system.help"
OUT_OF_SCOPE = "out_of_scope"
