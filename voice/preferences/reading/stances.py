"""From the act performed on a noun to the customer's stance on it."""

from voice.preferences.reading.units import CHANGE, FAULT, HAVE, MENTION, REFUSE, REMOVE, WANT, WISHES, Act, Noun
from voice.preferences.wishes import Stance

WANTED, DOUBTED, DISCARDED = Stance


def act_of(noun: Noun) -> Act | None:
    """Its own act, or else that of its phrase."""
    root = noun.root
    act = noun.act or root.act
    return HAVE if (noun.old or root.old) and (act is None or (act is WANT and root.definite)) else act


def stance_of(noun: Noun, act: Act | None) -> Stance | None:
    """A thing that is named with nothing said against it is wanted."""
    if act is None or act in WISHES:
        return DOUBTED if noun.doubted or noun.root.doubted else WANTED
    return None if act is MENTION else DISCARDED


def against_nuisance(act: Act | None, placed: bool) -> Act | None:
    """To refuse or remove the gotelé is to want the work."""
    if act in (REFUSE, REMOVE, CHANGE, FAULT):
        return WANT
    return MENTION if act is HAVE or (placed and act is None) else act
