"""From the act performed on a noun to the customer's stance on it."""

from voice.preferences.reading.units import WISHES, Act, Noun
from voice.preferences.wishes import Stance


def act_of(noun: Noun) -> Act | None:
    """Its own act, or else that of its phrase."""
    act = noun.act or noun.root.act
    old = noun.old or noun.root.old
    return Act.HAVE if old and (act is None or (act is Act.WANT and noun.root.definite)) else act


def stance_of(noun: Noun, act: Act | None) -> Stance | None:
    """A thing that is named with nothing said against it is wanted."""
    if act is Act.MENTION:
        return None
    if act is None or act in WISHES:
        return Stance.DOUBTED if noun.doubted or noun.root.doubted else Stance.WANTED
    return Stance.DISCARDED
