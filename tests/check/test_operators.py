"""Every operator gets its section and its flag from the catalogue alone."""

import pytest
import yaml

from gangplan.catalogue.loading import OPERATORS, product
from gangplan.inputs import Settings, load
from tests.check.running import SOUND, report_of, run, write

SPEC = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"
each_operator = pytest.mark.parametrize("name", OPERATORS)
each_with_a_setting = pytest.mark.parametrize("name", [name for name in OPERATORS if product(name).gang_scheduler])


def spec_with(name, keys=""):
    return f"{SPEC}operators:\n  {OPERATORS[name]}: {{version: {product(name).newest.version}, {keys}}}\n"


def setting_in(path, name, **chosen):
    return load([path], Settings(gang_schedulers=chosen)).only().cluster.gang_schedulers.get(name)


@each_with_a_setting
def test_a_setting_is_known_only_where_it_is_given(name):
    write(
        {
            "silent.yaml": SPEC,
            "usual.yaml": spec_with(name),
            "set.yaml": spec_with(name, "gangScheduler: volcano"),
            "removed.yaml": "extends: set.yaml\noperators: null",
        }
    )
    found = [setting_in(f"{file}.yaml", name) for file in ("silent", "usual", "set", "removed")]
    assert found == [None, "none", "volcano", None]
    assert setting_in("removed.yaml", name, **{name: "volcano"}) == "volcano"
    assert "gangScheduler none → volcano" in run("diff", "usual.yaml", "set.yaml").stdout


@each_operator
def test_a_version_is_not_reported_without_the_operators_kinds(name):
    [checked] = report_of("-", input=spec_with(name))["inputs"]
    assert list(checked["versions"]) == ["volcano"]


@each_operator
def test_a_misspelt_name_is_named(name):
    key = OPERATORS[name]
    [finding] = report_of("-", input=spec_with(name).replace(f"{key}:", f"{key}x:"))["findings"]
    assert finding["fix"] == f"did you mean {key}?"
    assert f"did you mean {key}?" in run("check", "-", f"--operator={key}x=none", input=SOUND).stderr


@each_with_a_setting
def test_import_writes_what_the_flags_say(name):
    key, version = OPERATORS[name], str(product(name).newest.version)
    imported = run("import", "-", f"--operator={key}={version}", f"--operator={key}=volcano", input=SOUND)
    assert yaml.safe_load(imported.stdout)["operators"] == {key: {"version": version, "gangScheduler": "volcano"}}
