"""Consent (RF-C-13). A yes is an answer made of nothing but ways of saying yes, so an unforeseen one is never a yes."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby, pairwise

from interpretation.renovation.vocabulary import JOB, MATERIAL, ROOM
from interpretation.text.folding import fold
from voice.script.cues import Cue, Piece, Utterance, stray_words, telling

YESES = {Cue.YES, Cue.ACCEPT, Cue.GO_ON}
MOST_STRAY_WORDS = 2
"""A clause with more words that we do not know is about something else."""
_HESITATIONS = {Cue.DONT_KNOW, Cue.REPEAT, Cue.WAIT, Cue.INDIFFERENT, Cue.UNEASE}
_OF_THE_JOB = frozenset({JOB, MATERIAL, ROOM, "estructural", "superficie", "pieza", "acabado", "estilo"})
_A_THING = _OF_THE_JOB - {ROOM, "superficie"}
_CONJUNCTIONS = frozenset({"y", "pero", "porque"})
_OURS = frozenset({"me", "nos", "esto", "grabes", "grabeis", "grabarme"})
_OF_OUR_RECORD = frozenset({"grabacion", "transcripcion", "consentimiento", "permiso", "grabado"})
_ALL_OF_IT = frozenset({"todo", "nada", "esto"})


class ConsentVerdict(Enum):
    YES = auto()
    NO = auto()
    UNCLEAR = auto()


def judge_consent(answer: Utterance) -> ConsentVerdict:
    """The answer to the preamble."""
    cues = answer.cues
    if Cue.MACHINE in cues:
        return ConsentVerdict.UNCLEAR
    if withdraws(answer):
        return ConsentVerdict.NO
    if answer.is_question or answer.text.endswith(("...", "…")):
        return ConsentVerdict.UNCLEAR
    if cues & YESES and cues <= YESES | {Cue.INDIFFERENT, Cue.PROMPT} and not _picks_up(answer):
        return ConsentVerdict.YES
    if (cues and cues <= {Cue.STOP, Cue.HANG_UP}) or cues & {Cue.WITHDRAW, Cue.NO_CALLS} or _ends_in_a_no(answer):
        return ConsentVerdict.NO
    refuses = Cue.NO in cues and not cues & _HESITATIONS and not _affirms(answer)
    return ConsentVerdict.NO if refuses else ConsentVerdict.UNCLEAR


def still_consents(answer: Utterance, *, is_reply: bool) -> ConsentVerdict:
    """Any later answer. One that may be about the recording, and is not plainly against it, is UNCLEAR.

    `is_reply` says that it tells something about the job, which tells "para ya" (a date) from "para ya" (an order).
    """
    if withdraws(answer):
        return ConsentVerdict.UNCLEAR if _may_be_a_story(answer) else ConsentVerdict.NO
    cues, clauses = answer.cues, _clauses(answer)
    if any(_touches_the_recording(answer, clause) for clause in clauses):
        return ConsentVerdict.UNCLEAR
    if not is_reply and any(_is_a_bare_order(answer, clause) for clause in clauses):
        return ConsentVerdict.UNCLEAR
    if is_reply or _of_the_job(answer, answer.pieces):
        return ConsentVerdict.YES
    # It speaks of our data and of no job, so a question or a refusal in it may be a withdrawal in unknown words.
    worries = answer.is_question or bool(cues & {Cue.AGAINST, Cue.ERASE, Cue.REGRET, Cue.WITHDRAW})
    is_an_order = (Cue.DATA in cues and worries) or (bool(cues) and cues <= {Cue.STOP, Cue.AGAINST})
    hesitates = any(_hesitates(answer, clause) for clause in clauses)
    return ConsentVerdict.UNCLEAR if is_an_order or hesitates else ConsentVerdict.YES


def _may_be_a_story(answer: Utterance) -> bool:
    """ "Sí, es que tengo que parar la grabación" explains a yes, and "y si quiero que lo borréis…" supposes."""
    clauses = answer.clauses()
    reason = " ".join(answer.words_in(clauses[1])[:2]) if len(clauses) > 1 else ""
    explains = _told(clauses[0]) == [Cue.YES] and reason.startswith(("que ", "es que")) and stray_words(clauses[1]) > 1
    return explains or (answer.is_question and answer.words_in(clauses[0])[:2] == ["y", "si"])


def _is_a_bare_order(answer: Utterance, clause: list[Piece]) -> bool:
    """ "Bórralo todo" and "pues párala" are asked about, even in a story that names the home."""
    told = [fold(answer.words(piece)) for piece in clause if piece.cue is not Cue.FILLER]
    is_sweeping = len(told) == 2 and told[1] == "todo" and _has(clause, Cue.ERASE) and not told[0].endswith("arlo")
    is_a_stop = len(told) == 1 and told[0] in ("parala", "paralo", "stop")
    return (is_sweeping or is_a_stop) and not _names_a_thing(answer)


def _names_a_thing(answer: Utterance) -> bool:
    return any(_A_THING & name.meanings.keys() for name in answer.names)


def _hesitates(answer: Utterance, clause: list[Piece]) -> bool:
    asks = _asks(answer, clause)
    if (
        _has(clause, Cue.OF_THE_CALL)
        or (answer.is_question and _has(clause, Cue.HANG_UP))
        or (_has(clause, Cue.ACCEPT) and (asks or Cue.NO in answer.cues))
    ):
        return True
    if _is_storage(answer, clause):
        return False
    is_pointed = stray_words(clause) <= 1 or asks or (_has(clause, Cue.KEEP) and _has(clause, Cue.NO, Cue.DONT_KNOW))
    return _has(clause, Cue.ERASE, Cue.REGRET, Cue.KEEP) and is_pointed and "del todo" not in fold(answer.text)


def withdraws(answer: Utterance) -> bool:
    return any(_withdraws_in(answer, clause) for clause in _clauses(answer))


def forbids_calls(answer: Utterance) -> bool:
    """ "No me llaméis más" does, and "no me llaméis por la mañana" does not."""
    return any(_stands_alone(clause, Cue.NO_CALLS) for clause in _clauses(answer))


def _withdraws_in(answer: Utterance, clause: list[Piece]) -> bool:
    if _stands_alone(clause, Cue.WITHDRAW) or _stands_alone(clause, Cue.NO_CALLS):
        return True
    concedes = Cue.YES in answer.cues and _opens_with(answer, clause, "aunque") and _has(clause, Cue.OF_THE_CALL)
    if concedes or _asks(answer, clause):
        return False
    if _told(clause) == [Cue.NO, Cue.ACCEPT]:
        return True
    if (Cue.AGAINST, Cue.RECORDING) in pairwise(_told(clause)) and "grabacion" in answer.words_in(clause):
        return not _has(clause, Cue.DONT_KNOW) and (Cue.NO, Cue.AGAINST) not in pairwise(_told(clause))
    if _of_the_job(answer, clause):
        return False
    denies = _has(clause, Cue.NO, Cue.REGRET) and not _has(clause, Cue.DONT_KNOW, Cue.INDIFFERENT)
    if _has(clause, Cue.RECORDING):
        # "Que me graben no me hace mucha gracia, ¿eh?" is unease, and is asked about.
        denies &= not (answer.is_question and _has(clause, Cue.OF_THE_CALL))
        objects = denies or _has(clause, Cue.AGAINST, Cue.ERASE, Cue.WITHDRAW)
        # "No hace falta que grabe" may be said of a door phone, so without a word for us it is only asked about.
        is_ours = _has(clause, Cue.DATA) or not (_OURS | _OF_OUR_RECORD).isdisjoint(answer.words_in(clause))
        is_ours |= _opens_with(answer, clause, "deja", "deje", "dejad", "dejen", "para", "pare")
        is_plain = stray_words(clause) <= (2 * MOST_STRAY_WORDS if is_ours else 1)
        return (objects and is_plain) or _opens_with(answer, clause, "retiro", "quito")
    order = [piece.cue for piece in clause]
    erases = _erases(answer, clause) and (
        stray_words(clause) <= MOST_STRAY_WORDS or (Cue.ERASE, Cue.DATA) in pairwise(order)
    )
    if _has(clause, Cue.DATA):
        forbids = _has(clause, Cue.WITHDRAW) and stray_words(clause) <= MOST_STRAY_WORDS
        return erases or forbids or (_has(clause, Cue.AGAINST) and not stray_words(clause))
    if not erases or _of_the_job(answer, answer.pieces):
        return False
    words = {fold(answer.words(piece)) for piece in clause}
    # "Hay que eliminarlo todo" is said of mould, and "no tengo dónde guardar nada" of a wardrobe.
    is_sweeping = _has(clause, Cue.EVERYTHING) or bool(
        words & _ALL_OF_IT and not words & {"eliminar", "eliminarlo", "guardar"}
    )
    # "Olvida lo que he dicho, mejor en marzo" takes back an answer.
    has_more_to_say = Cue.CORRECTION in answer.cues and stray_words(answer.pieces) > stray_words(clause)
    is_soft = _opens_with(answer, clause, "olvida", "olvide") and "todo" not in fold(answer.text)
    return is_sweeping and not (has_more_to_say or is_soft or stray_words(clause) > 1)


def _erases(answer: Utterance, clause: list[Piece]) -> bool:
    """ "Bórralo" and "que no se quede nada" do; "no lo borres" and "guárdalo" do not."""
    order = [piece.cue for piece in clause]
    denial = next((at for at, cue in enumerate(order) if cue in (Cue.NO, Cue.REGRET)), len(order))
    if Cue.ERASE in order:
        # Without its accent, the start of "no se borra" is "no sé".
        lead_in = order[max(order.index(Cue.ERASE) - 2, 0) : order.index(Cue.ERASE)]
        return Cue.NO not in lead_in and lead_in[-1:] != [Cue.DONT_KNOW]
    after = [fold(answer.words(piece)) for piece in clause[denial:]]
    return (
        Cue.KEEP in order[denial:] or ("quede", "nada") in pairwise(after) or ("quede" in after and Cue.DATA in order)
    )


def _touches_the_recording(answer: Utterance, clause: list[Piece]) -> bool:
    if _of_the_job(answer, clause):
        objects = _has(clause, Cue.NO, Cue.AGAINST) and "me grab" in fold(answer.text)
        is_uneasy = "voz" in answer.words_in(clause) and _has(clause, Cue.DATA)
        is_uneasy |= _has(clause, Cue.UNEASE, Cue.RECORDING) and not _names_a_thing(answer)
        return is_uneasy or (_has(clause, Cue.RECORDING) and (objects or _has(clause, Cue.OF_THE_CALL)))
    is_worried = _asks(answer, clause) or _has(clause, Cue.DONT_KNOW, Cue.ERASE, Cue.KEEP)
    is_worried |= _has(clause, Cue.NO, Cue.AGAINST) and not stray_words(clause)
    if _has(clause, Cue.DATA) or (
        _has(clause, Cue.KEEP) and not _is_storage(answer, clause) and stray_words(clause) <= MOST_STRAY_WORDS
    ):
        return is_worried and (_has(clause, Cue.DATA, Cue.NO) or _asks(answer, clause))
    # "Un videoportero, de los que graban."
    if _has(clause, Cue.RECORDING) and not (is_worried or _has(clause, Cue.NO)) and _of_the_job(answer, answer.pieces):
        return False
    return _has(clause, Cue.RECORDING, Cue.UNEASE) or (_has(clause, Cue.WITHDRAW) and stray_words(clause) > 0)


def _clauses(answer: Utterance) -> list[list[Piece]]:
    """Speech often comes with no commas, so a conjunction parts it too."""
    parted = (groupby(clause, lambda piece: fold(answer.words(piece)) in _CONJUNCTIONS) for clause in answer.clauses())
    return [list(pieces) for clause in parted for is_a_conjunction, pieces in clause if not is_a_conjunction]


def _is_storage(answer: Utterance, clause: list[Piece]) -> bool:
    """ "No hay sitio para guardar"."""
    return any(fold(answer.words(piece)) == "guardar" for piece in clause) and not _asks(answer, clause)


def _has(pieces: Sequence[Piece], *cues: Cue) -> bool:
    return any(piece.cue in cues for piece in pieces)


def _told(pieces: Sequence[Piece]) -> list[Cue]:
    return [piece.cue for piece in telling(pieces)]


def _of_the_job(answer: Utterance, pieces: Sequence[Piece]) -> bool:
    names = answer.names_in(piece for piece in pieces if piece.cue is Cue.OTHER)
    return any(not _OF_THE_JOB.isdisjoint(name.meanings) for name in names)


def _stands_alone(clause: list[Piece], cue: Cue) -> bool:
    order = [piece.cue for piece in clause]
    if cue not in order or (order[0] is not Cue.NO and (Cue.NO, cue) in pairwise(order)):
        return False  # "El vecino no deja de llamarme."
    return Cue.OTHER not in order[order.index(cue) :]


def _opens_with(answer: Utterance, clause: list[Piece], *words: str) -> bool:
    first = next(iter(telling(clause)), None)
    return first is not None and answer.tokens[first.first].text in words


def _asks(answer: Utterance, clause: list[Piece]) -> bool:
    return answer.asks_at(answer.span(clause[-1])[1])


def _picks_up(answer: Utterance) -> bool:
    """ "Sí, dígame" is how a telephone is answered."""
    yeses = {fold(answer.words(piece)) for piece in answer.pieces if piece.cue in YESES}
    return Cue.PROMPT in answer.cues and yeses == {"si"}


def _ends_in_a_no(answer: Utterance) -> bool:
    """A yes that is taken back: "sí, bueno, no, mejor no". A bare "sí, no" is only confused."""
    said = [piece for piece in answer.pieces if piece.cue not in (Cue.PAUSE, Cue.GLUE)]
    told = [piece for piece in said if piece.cue is not Cue.FILLER]
    ends_so = bool(told) and (told[-1].cue is Cue.NO or fold(answer.words(told[-1])) == "bueno no")
    return ends_so and sum(piece.stop - piece.first for piece in said) > 2 and not answer.cues & _HESITATIONS


def _affirms(answer: Utterance) -> bool:
    """Whether some yes stands undenied: it does in "no, vale", and not in "no me parece bien"."""
    cues = [piece.cue for piece in answer.pieces if piece.cue is not Cue.GLUE]
    return any(cue in YESES and before is not Cue.NO for before, cue in pairwise([Cue.PAUSE, *cues]))
