"""What follows an unquoted ! is a tag to YAML, and often a password to its author."""

from pathlib import Path

import pytest

from gangplan.source.reader import read_text
from tests.check.running import SOUND, places_of, run, write

SPEC = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "value",
    ["!SEKRET", "!SEKRET two", "!!SEKRET", "!SEKRET:int 1", "! SEKRET", "!SEKRET!x", "!SEKRET{", "&a !SEKRET",
     "!SEKRET {a: b}", "!SEKRET [a]", "[a, !SEKRET b]", "!<SEKRET> a", "!!binary SEKRET"],
)  # fmt: skip
@pytest.mark.parametrize(
    "start",
    [
        SPEC + "queues:\n  a:\n    annotations:\n      note: ",
        SOUND.replace("metadata:\n  name: research\n", "") + "metadata:\n  name: a\n  annotations:\n    note: ",
    ],
    ids=["spec", "manifest"],
)
def test_an_unknown_tag_is_an_error_that_does_not_show_it(start, value):
    write({"file.yaml": f"{start}{value}\n"})
    result = run("check", "file.yaml")
    assert result.exit_code == 1
    assert "put the value in quotes" in result.output
    assert "SEKRET" not in result.output


def test_the_tags_of_plain_data_are_read():
    parsed = read_text("!!map {a: !!str 1, b: !!int '2', c: !!seq [!!null ''], d: '!quoted'}")
    assert (parsed.documents, parsed.findings) == ([{"a": "1", "b": 2, "c": [None], "d": "!quoted"}], [])


def test_a_tag_in_a_file_that_a_spec_names_stops_the_render():
    write({"spec.yaml": SPEC + "extraObjects: {a: queue.yaml}", "queue.yaml": SOUND + "  type: !SEKRET\n"})
    result = run("render", "spec.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert places_of("spec.yaml") == [("unknown-tag", "queue.yaml", 7)]


def test_a_tag_in_the_schedulers_configuration_is_found():
    write({"volcano-scheduler.conf": "actions: allocate\nmetrics:\n  elasticsearch.password: !SEKRET\n"})
    assert ("conf-text-dropped", "volcano-scheduler.conf", 3) in places_of(".")


def test_other_tools_files_in_a_folder_keep_their_tags():
    write({"queue.yaml": SOUND, "mkdocs.yml": "site_name: Volcano\nemoji: !!python/name:emoji.twemoji\n"})
    write({"stack.yaml": "Resources:\n  Volcano: {Properties: {Cluster: !Ref Cluster, Ids: !Split [a, b]}}\n"})
    assert places_of(".") == []
    Path("queue.yaml").write_text(SOUND + "  type: !Ref a\n")
    assert places_of(".") == [("unknown-tag", "queue.yaml", 7)]
