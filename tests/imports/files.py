"""Price files, built in memory."""

import io
import zipfile
from xml.sax.saxutils import escape

from xlsxwriter import Workbook

from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import Options

HEADER = ["codigo", "nombre", "categoria", "calidad", "unidad", "precio"]
ROWS = [
    ["A-1", "Baldosa cerámica 33x33", "suelo", "basica", "m2", 18.9],
    ["A-2", "Muebles de cocina, en roble", "mobiliario", "premium", "ml", 1240.75],
    ["A-3", "Grifería de baño", "griferia", "media", "ud", 149.0],
]
ITEMS = [
    ("A-1", "Baldosa cerámica 33x33", "m2", 1890),
    ("A-2", "Muebles de cocina, en roble", "ml", 124075),
    ("A-3", "Grifería de baño", "ud", 14900),
]
CSV = """codigo;nombre;categoria;calidad;unidad;precio
A-1;Baldosa cerámica 33x33;suelo;basica;m2;18,90
A-2;Muebles de cocina, en roble;mobiliario;premium;ml;1.240,75 €
A-3;Grifería de baño;griferia;media;ud;149
"""


def reading_of(file, **options):
    return read(file.encode() if isinstance(file, str) else file, Options(**options))


def items_of(file, **options):
    reading = reading_of(file, **options)
    assert list(reading.problems) == []
    return [(row.codigo, row.nombre, row.unidad, row.precio) for row in reading.rows]


def problems_of(file, **options):
    return "\n".join(map(str, reading_of(file, **options).problems))


def xlsx(**sheets):
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
            if name == "Oculta":
                sheet.hide()
    return output.getvalue()


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def ods(rows, repeated=1):
    def cell(value):
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        repeat = f'table:number-columns-repeated="{repeated}"'
        return f"<table:table-cell {repeat} {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    row_tag = f'<table:table-row table:number-rows-repeated="{repeated}">'
    body = "".join(f"{row_tag}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = f'<office:spreadsheet><table:table table:name="Hoja">{body}</table:table></office:spreadsheet>'
    table = f"<office:body>{table}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{table}</office:document-content>",
        }
    )
