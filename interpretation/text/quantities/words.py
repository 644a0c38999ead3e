"""The closed classes of words that a quantity is made of, folded."""

from decimal import Decimal

from interpretation.text.quantities.quantity import AREA, LENGTH, PERCENT

THOUSAND, MILLION = 1_000, 1_000_000


def _counted(spellings: str, start: int, step: int = 1) -> dict[str, int]:
    """Values in order, parted by commas, each with all its spellings."""
    return {word: start + step * rank for rank, group in enumerate(spellings.split(",")) for word in group.split()}


def _words(spellings: str) -> frozenset[str]:
    return frozenset(spellings.split())


_DIGITS = _counted("un uno una, dos, tres, cuatro, cinco sinco, seis, siete, ocho, nueve", 1)
BELOW_HUNDRED = {
    "cero": 0,
    **_DIGITS,
    **_counted("diez dies, once, doce, trece trese, catorce catorse, quince quinse", 10),
    **{ten + word: 10 + digit for ten in ("dieci", "diesi") for word, digit in _DIGITS.items() if digit > 5},
    **{ten + word: 20 + digit for ten in ("veinti", "venti", "beinti") for word, digit in _DIGITS.items()},
    **{ten + word: 30 + digit for ten in ("treintai", "treinti") for word, digit in _DIGITS.items()},
    **_counted(
        "veinte beinte, treinta trenta, cuarenta, cincuenta sincuenta, sesenta, setenta, ochenta, noventa", 20, 10
    ),
}
_HUNDRED_STEMS = _counted(
    "doscient docient dosient, trescient trecient tresient, cuatrocient cuatrosient, quinient, seiscient seicient,"
    "setecient sietecient, ochocient ochosient, novecient nuevecient",
    200,
    100,
)
HUNDREDS = {"cien": 100, "ciento": 100} | {
    stem + ending: value for stem, value in _HUNDRED_STEMS.items() for ending in ("os", "as")
}
MULTIPLIERS = {
    **dict.fromkeys(_words("mil k lucas"), THOUSAND),
    **dict.fromkeys(_words("millon millones millone miyones millnes mllones mill mills mll mlls"), MILLION),
    **dict.fromkeys(_words("melon melones milloncito milloncitos mdp mdd"), MILLION),
}
STANDALONE_MULTIPLIERS = _words("mil millon melon")
"""The multipliers that need no figure before them: "mil quinientos", "millón y medio"."""
COURTESIES = _words("gracias disculpas perdones veces besos amores")
ARTICLES = _words("un uno una")
NO_PLURAL_NOUNS = _words("los las unos unas sus estos estas esos esas pues entonces despues ademas")
HALVES = _words("medio media")
COME_IN_HALVES = _words("bano banos banito aseo millon metro hectarea dia hora altura pared tabique muro punto")
DECIMAL_POINTS = _words("punto coma")
SIDES = _words("frente fondo largo ancho alto altura")
HUNDREDTHS = _words("centimetros cm centimo centimos centavo centavos cts ctvs")

CURRENCIES = {
    "$": "$",
    **dict.fromkeys(_words("€ euro euros eur eurs eurillos euritos eurazos pavos napos leuros"), "EUR"),
    **dict.fromkeys(_words("peso pesos pesitos mxn mxp mn varos baros bolas"), "MXN"),
    **dict.fromkeys(_words("dolar dolares dollar dollars usd dlls dls dll dlrs dolucos"), "USD"),
}
CURRENCY_PHRASES = {("us", "$"): "USD", ("u", "$", "d"): "USD", ("u", "$", "s"): "USD", ("mx", "$"): "MXN"} | {
    ("m", ".", "n"): "MXN",
    ("m", "/", "n"): "MXN",
    ("moneda", "nacional"): "MXN",
}
LEADING_CURRENCIES = _words("$ € eur usd us u mx mxn mn dolar dlls")
MULTIPLIER_CURRENCIES = {"mdp": "MXN", "mdd": "USD"}

METRES = _words("m mt mts mtr mtrs ms metro metros metritos")
SQUARED = _words("cuadrado cuadrados cuadrao cuadraos cuad")
UNITS = {
    **dict.fromkeys(METRES | {"ml"}, (LENGTH, Decimal(1))),
    **dict.fromkeys(_words("cm cms centimetro centimetros"), (LENGTH, Decimal("0.01"))),
    **dict.fromkeys(_words("mm milimetro milimetros"), (LENGTH, Decimal("0.001"))),
    **dict.fromkeys(_words("km kms kilometro kilometros"), (LENGTH, Decimal(1000))),
    **dict.fromkeys(_words("m2 mt2 mts2 mtrs2 metros2 mc"), (AREA, Decimal(1))),
    **dict.fromkeys(_words("ha has hectarea hectareas ectarea ectareas hect"), (AREA, Decimal(10_000))),
    "%": (PERCENT, Decimal(1)),
}

RANGE_WORDS = _words("a - – — ~ o u y hasta")
BY_WORDS = _words("x × * por")
FUNCTION_WORDS = _words("a al como con de del en mas maximo o para pero por porque que sin y")
"""After one of these a figure is complete: it is not counting the next word."""

_ORDINAL_STEMS = {
    **_counted("primer, segund, tercer, cuart, quint, sext, septim setim, octav, noven, decim, undecim, duodecim", 1),
    **_counted("vigesim, trigesim, cuadragesim, quincuagesim, sexagesim, septuagesim, octogesim, nonagesim", 20, 10),
    "centesim": 100,
}
_ORDINAL_STEMS |= {"decimo" + stem.removeprefix("o"): 10 + rank for stem, rank in _ORDINAL_STEMS.items() if rank < 10}
ORDINALS = {"primer": 1, "tercer": 3} | {
    stem + ending: rank for stem, rank in _ORDINAL_STEMS.items() for ending in ("o", "a", "os", "as")
}
ORDINAL_ENDINGS = _words("er ero era ro ra do da ndo nda to ta mo ma vo va avo ava no na")

SPELLED = frozenset({*BELOW_HUNDRED, *HUNDREDS, *MULTIPLIERS, *CURRENCIES, *UNITS, *SQUARED, *ORDINALS, *HALVES})
"""For a speller, which should keep these words and mend others towards them."""
