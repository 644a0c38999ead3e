import pytest
from django.core.exceptions import ValidationError

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.meanings import Meanings
from interpretation.lexicon.spreadsheet import MAX_BYTES, read_csv, write_csv
from interpretation.lexicon.starter import starter_lexicon

CLEAN = "tipo;significado;frase\nelemento;isla_cocina;atolón\nestilo;nordico;rollo finlandés\n"
ENTRIES = [Entry("elemento", "isla_cocina", "atolón"), Entry("estilo", "nordico", "rollo finlandés")]


def read(data):
    return read_csv(data.encode() if isinstance(data, str) else data, Meanings(Domain.REFORMA))


@pytest.mark.parametrize("domain", Domain)
def test_the_whole_starter_lexicon_comes_back_as_it_went(domain):
    entries = starter_lexicon(domain).entries
    assert tuple(read_csv(write_csv(entries), Meanings(domain))) == entries


@pytest.mark.parametrize("phrase", ["=SUMA(A1)", "+isla", "-isla", "@isla", "20 de noviembre", "1/2", "'isla"])
def test_a_cell_stays_text_in_a_spreadsheet(phrase):
    entries = [Entry("elemento", "isla_cocina", phrase)]
    assert write_csv(entries).decode().splitlines()[1] == f"elemento;isla_cocina;'{phrase}"
    assert read(write_csv(entries)) == entries


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace(";", ", "),
        CLEAN.replace(";", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Mi vocabulario\n\n" + CLEAN.replace("\n", ";\n;;\n"),
        "FRASE;Notas;Tipo;Significado\natolón;ojo;Elemento;Isla\n rollo  finlandés;;ESTILO;Nórdico",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read(data) == ENTRIES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "Falta la fila de cabecera"),
        ("elemento;isla_cocina;atolón", "Falta la fila de cabecera"),
        ("tipo;significado;frase\n", "ninguna entrada"),
        ("tipo;significado;frase;frase\n", "«frase» está repetida"),
        (CLEAN + "elemento;piscina;alberca", "Fila 4: El significado «piscina» no existe"),
        (CLEAN + "cosa;isla_cocina;atolón", "Fila 4: El tipo «cosa» no existe"),
        (CLEAN + "elemento;isla_cocina", "Fila 4: Falta la frase"),
        (CLEAN + "elemento;isla_cocina;isleta;islote", "Fila 4: Tiene más celdas"),
        (CLEAN + 'elemento;isla_cocina;"isleta\nestilo;nordico;sueco', "comillas sin cerrar"),
        (CLEAN + 'elemento;isla_cocina;"isleta\nislote"', "Fila 4: Pon una sola frase"),
        (b"PK\3\4\0\0\0\1\0", "no es de texto"),
        pytest.param(b"a" * (MAX_BYTES + 1), "pasa de 3 MB", id="too large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read(data)
