"""A firm that made the first release's extras its own, restored from that release's backup."""

import json
from zipfile import ZipFile

import pytest

from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad
from plano.catalog.starter_book import starter_book
from tests.installation import Installation
from tests.ops.release import BACKUP

pytestmark = pytest.mark.whole


class Backup:
    def __init__(self):
        with ZipFile(BACKUP) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.columns = json.loads(self.files["manifest.json"])["columns"]
        lines = {table: self.files[f"tables/{table}.jsonl"].splitlines() for table in self.columns}
        self.tables = {
            table: [dict(zip(names, json.loads(line), strict=True)) for line in lines[table]]
            for table, names in self.columns.items()
        }

    def row(self, table, **values):
        return next(row for row in self.tables[table] if values.items() <= row.items())

    def add(self, table, **values):
        """What is not given is as in the table's last row."""
        last = self.tables[table][-1] if self.tables[table] else {"id": 0}
        self.tables[table].append(last | {"id": last["id"] + 1} | values)
        return last["id"] + 1

    def add_extra(self, key, media, **fields):
        extra = self.add("catalog.Extra", key=key, label=key.capitalize(), **{"medida": "unidad"} | fields)
        self.add("catalog.ExtraPrice", extra_id=extra, version=1, media=media)

    def delete_extra(self, key):
        extra = self.row("catalog.Extra", key=key)
        self.tables["catalog.Extra"].remove(extra)
        self.tables["catalog.ExtraPrice"].remove(self.row("catalog.ExtraPrice", extra_id=extra["id"]))

    def write(self, path):
        tables = {
            f"tables/{table}.jsonl": "".join(
                json.dumps([row[name] for name in names]) + "\n" for row in self.tables[table]
            )
            for table, names in self.columns.items()
        }
        with ZipFile(path, "w") as archive:
            for name, content in (self.files | tables).items():
                archive.writestr(name, content)
        return path


def firms_own_backup(path):
    backup = Backup()
    windows = backup.row("catalog.Extra", key="ventanas")
    windows["label"] = "Ventana de la casa"
    backup.add("catalog.ExtraPrice", extra_id=windows["id"], version=2, since="2026-02-01", media=77_700)
    backup.row("catalog.Extra", key="falso_techo")["medida"] = "estancia"
    backup.row("catalog.Extra", key="chimenea")["active"] = False
    for key in ("vinoteca", "plato_ducha"):
        backup.delete_extra(key)
    backup.add_extra("acuario", 123_400)
    backup.add_extra("lacado", 1_100, medida="pared")
    backup.add_extra("toldo", 55_500)
    backup.add_extra("pintar", 40_000)
    entry = {"domain": "reforma", "kind": "elemento", "value": "acuario", "starter": False, "firm_id": 1}
    backup.add("lexicon.LexiconEntry", **entry, phrase="pecera", key="pecera")
    group, permission = backup.add("auth.Group", name="Precios"), backup.row("auth.Permission", codename="change_extra")
    backup.add("auth.Group_permissions", group_id=group, permission_id=permission["id"])
    return backup.write(path)


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    with Installation(folder / "data") as site:
        site.run("restore", firms_own_backup(folder / "backup.zip"))
        site.run("setup")
        return json.loads(site.run("shell", "--no-imports", "-c", "from tests.catalog.upgraded import main; main()"))


def test_the_firm_gains_every_starter_recipe_and_work_and_all_are_sound(upgraded):
    assert starter_book().recipes.keys() - upgraded["recipes"].keys() == {"vinoteca"}
    assert upgraded["works"].keys() == {key for key, _ in starter_book().works}
    assert upgraded["faults"] == []


def test_its_prices_keep_their_refs_and_history(upgraded):
    windows = upgraded["recipes"]["ventanas"]
    assert (windows["label"], windows["rate"]) == ("Ventana de la casa", ["extra:ventanas:media", 2, 77_700])
    assert [version for version, _ in upgraded["history"]] == [1, 2]
    assert upgraded["works"]["levantar_suelo"] == [1_890, 0.05]


def test_a_starter_extra_gains_its_steps_once(upgraded):
    assert upgraded["recipes"]["ventanas"]["steps"] == [step.work for step in starter_book().recipes["ventanas"].steps]


def test_what_it_measured_otherwise_withdrew_or_deleted_stays_so(upgraded):
    recipes = upgraded["recipes"]
    assert recipes["falso_techo"]["measure"] == ["ud", "estancia"]
    assert [recipes[key]["active"] for key in ("chimenea", "plato_ducha")] == [False, False]


def test_its_own_extras_are_recipes_that_its_phrases_find(upgraded):
    assert upgraded["lines"]["acuario"] == 123_400
    assert upgraded["recipes"]["lacado"]["measure"] == ["m2", "pared"]


def test_an_own_extra_keeps_a_key_that_the_starter_now_has_and_spoils_no_other_recipe(upgraded):
    recipes = upgraded["recipes"]
    assert [(recipes[key]["per_unit"], recipes[key]["steps"]) for key in ("toldo", "pintar")] == [
        (55_500, []),
        (40_000, []),
    ]
    usual = sample("reforma_estancia", Calidad.MEDIA, starter_book()).per_unit
    # The firm had raised its works by 5 %.
    assert usual <= recipes["reforma_estancia"]["per_unit"] <= usual * 1.05


def test_staff_who_edited_extras_edit_recipes(upgraded):
    assert upgraded["permissions"] == ["change_recipe"]
