"""The other forms of a lexicon phrase, so that nobody has to enter each of them."""

from interpretation.text.folding import fold

_ENDINGS = {
    "ar": "a e as es o amos emos ando en",
    "er": "e a es as o emos amos iendo",
    "ir": "e a es as o imos amos iendo",
}
_STEM_BEFORE_E = {"c": "qu", "g": "gu", "z": "c"}


def plural(word: str) -> str:
    if not word.isalpha() or len(word) < 2 or word.endswith("s"):
        return word
    return word + ("es" if word[-1] in "lnrd" else "s")


def noun_forms(phrase: str, is_adjective: bool = False) -> set[str]:
    """Plurals ("naves industriales", "cuartos de lavado"), and the feminine of a participle or an adjective."""
    head, *rest = fold(phrase).split() or [""]
    if rest:
        return {
            " ".join([plural(head), *rest]),
            " ".join([plural(head), plural(rest[0]), *rest[1:]]),
            " ".join([head, *rest[:-1], plural(rest[-1])]),
        }
    forms = {plural(head), head + "s"} if head.isalpha() and len(head) > 1 else set()
    if head.endswith(("ado", "ido")) or (is_adjective and head.endswith("o")):
        forms |= {head[:-1] + "a", head[:-1] + "as"}
    return forms


def verb_forms(phrase: str) -> set[str]:
    """The regular present, subjunctive, imperative and gerund of an infinitive."""
    verb, *rest = fold(phrase).split() or [""]
    stem, conjugation = verb[:-2], verb[-2:]
    if len(stem) < 2 or conjugation not in _ENDINGS:
        return set()
    soft_stem = stem[:-1] + _STEM_BEFORE_E.get(stem[-1], stem[-1]) if conjugation == "ar" else stem
    endings = _ENDINGS[conjugation].split()
    return {" ".join([(soft_stem if ending[0] == "e" else stem) + ending, *rest]) for ending in endings}
