"""The catalogue's YAML is read whole, and a key that means nothing is an error."""

import subprocess
import sys

import pytest
from pydantic import ValidationError

from gangplan.catalogue import loading
from gangplan.kube.kinds import catalogued
from gangplan.kube.text_fields import schema_of, typed
from gangplan.source.reader import read_file
from tests.support import REPOSITORY


def test_every_file_parses_and_repeats_no_key():
    files = list((REPOSITORY / "components").glob("**/catalogue/**/*.yaml"))
    assert files
    assert [finding for file in files for finding in read_file(file).findings] == []


@pytest.mark.parametrize(
    ("sections", "place"),
    [
        ({"trates": {}}, "trates"),
        ({"kinds": {"A": {"api_version": "v1", "fields": {"spec": {"requird": True}}}}}, "kinds.A.fields.spec.requird"),
        ({"flags": {"a": {"type": "integer"}}}, "flags.a.type"),
        ({"traits": {"a": {"versions": "1.14.0"}}}, "traits.a.versions"),
    ],
)
def test_an_unknown_key_or_value_is_an_error_at_its_place(sections, place, monkeypatch):
    monkeypatch.setattr(loading, "sections_of", lambda _: {"name": "It", "releases": ["v1.0.0"], **sections})
    with pytest.raises(ValidationError, match=place):
        loading.product("it")


def test_every_kind_names_only_parts_that_exist():
    assert all(
        typed({"metadata": {"name": 1}}, schema_of(kind)) == {"metadata": {"name": "1"}} for kind in catalogued()
    )


def test_help_does_not_need_pydantic():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gangplan", "--help"], capture_output=True, text=True
    )
    assert "Commands:" in run.stdout
    assert "pydantic" not in run.stderr
