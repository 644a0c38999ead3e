"""Sample files of measurements, and a sample firm's own prices."""

from plano.catalog.imports.changes import Answers, Fitting, apply_import
from plano.catalog.imports.reading import Options
from plano.catalog.takeoffs.reader import read_takeoff
from tests.imports.files import reading_of

ARCHITECT = r"""~V|Estudio de muestra|FIEBDC-3/2020|Muestra||ANSI|
~K||0\13\6|
~C|OBRA##||Reforma de muestra|2437.35||0|
~D|OBRA##|01#\1\1\02#\1\1\|
~C|01#||Demoliciones|||0|
~D|01#|DEM010\1\12.345\DEM020\1\1\|
~C|DEM010|M2|Demolición de alicatado, con medios manuales|11||0|
~T|DEM010|Demolición de alicatado de azulejo.
Incluso carga.|
~M|01#\DEM010|1\1\|12.345|\Baño\2\2.5\\2.869\\Puerta\-1\1\\2\1\\\\\\|
~C|DEM020|Ud.|Apeo de viga con puntales|300||0|
~C|02#||Acabados|||0|
~D|02#|02.1#\1\1\02.2#\1\1\|
~C|02.1#||Baño|||0|
~D|02.1#|RAG014\1\20\PIN-7\1\4.5\SMM020\1\1\|
~C|RAG014|m²|Alicatado con gres porcelánico rectificado 60x120|52||0|
~C|PIN-7|m2|Acabado según memoria|7.01||0|
~C|SMM020|u|Mampara frontal de vidrio templado|410||0|
~C|02.2#||Cocina|||0|
~D|02.2#|RAG014\1\10\|
"""
CODES = ["DEM010", "DEM020", "RAG014", "PIN-7", "SMM020", "RAG014"]

OWN_PRICES = """Código;Nombre;Ud;Precio
D1;Picado de alicatado;m2;14
A1;Alicatado con porcelánico de gran formato;m2;48
PIN-7;Pintura al silicato;m2;9
M1;Mampara de vidrio templado, una hoja;ud;390
"""


def add_prices(firm, prices=OWN_PRICES, fitted=True):
    preview = apply_import(firm, reading_of(prices), Answers(Fitting(fitted)), source="muestra", user=None)
    assert not preview.problems + preview.questions


def takeoff_of(file, **options):
    return read_takeoff(file.encode() if isinstance(file, str) else file, Options(**options))


def lines_of(file, **options):
    takeoff = takeoff_of(file, **options)
    assert list(takeoff.problems) == []
    return takeoff.lines
