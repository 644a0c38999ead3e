from decimal import Decimal

import pytest

from interpretation.text.figures import read_figures
from interpretation.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("baño de 3. 10x1. 90", ["5.89"]),
        ("cuatro con cinco metros cuadrados", ["4.5"]),
        ("mide 3, 40 m", ["3.4"]),
        ("hueco de 4 x 1, 5 m", ["6"]),
        ("dos cuarenta por tres", ["7.2"]),
        ("4 m de largo por 2,6 de alto", ["10.4"]),
        ("tres de largo y dos de ancho", ["6"]),
        ("300x250", ["7.5"]),
        ("3 x 2 x 2,5", ["6"]),
        ("de 40 a 50 m2", ["50"]),
        ("ventanas 3, 2 puertas", ["3", "2"]),
        ("dormitorio 2, 12 m2", ["2", "12"]),
        ("dos con tres cajones", ["2", "3"]),
    ],
)
def test_quantities_join_into_the_figure_that_is_meant(text, values):
    assert [figure.value for figure in read_figures(text, tokenize(text))] == list(map(Decimal, values))
