import pytest

from interpretation.lexicon.alternation import expand


@pytest.mark.parametrize(
    ("template", "phrases"),
    [
        ("casa sola", ["casa sola"]),
        (
            "me parece (bien|genial) [ya]",
            ["me parece bien", "me parece bien ya", "me parece genial", "me parece genial ya"],
        ),
        ("[muy|tan] caro", ["caro", "muy caro", "tan caro"]),
        ("car(o|a)[s]", ["caro", "caros", "cara", "caras"]),
        ("sin (tope|límite [de precio])", ["sin tope", "sin límite", "sin límite de precio"]),
    ],
)
def test_a_template_gives_each_of_its_phrases_once(template, phrases):
    assert expand(template) == phrases


@pytest.mark.parametrize("template", ["(casa|depa", "casa]", "(casa]", "casa|depa", "[casa]"])
def test_a_faulty_template_is_named(template):
    with pytest.raises(ValueError, match="casa"):
        expand(template)
