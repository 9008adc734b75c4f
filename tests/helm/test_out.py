"""What `--out` replaces, and what it leaves alone."""

import errno
import os
from pathlib import Path

import pytest

from tests.helm.running import HEAD, chart_of, contents, render, write_spec

QUEUES = "queues: {a: {}, b: {parent: a}}"


def test_a_second_chart_leaves_nothing_of_the_first(tmp_path):
    chart_of(write_spec(tmp_path, QUEUES), tmp_path)
    spec = write_spec(tmp_path, "")
    assert contents(chart_of(spec, tmp_path)) == contents(chart_of(spec, tmp_path / "new" / "place"))


@pytest.mark.parametrize("rendered_before", [False, True])
@pytest.mark.parametrize("name", ["Chart.yaml", "templates/mine.yaml", ".git/HEAD"])
def test_a_folder_with_any_file_of_the_users_is_left_alone(tmp_path, name, rendered_before):
    spec, chart = write_spec(tmp_path, QUEUES), tmp_path / "chart"
    if rendered_before:
        chart_of(spec, tmp_path)
    (chart / name).parent.mkdir(parents=True, exist_ok=True)
    (chart / name).write_text("mine")
    before = contents(chart)
    result = render(spec, "--format", "chart", "--out", chart)
    assert result.exit_code == 2
    assert f"gangplan did not write {chart / name}" in result.stderr
    assert contents(chart) == before


def test_a_link_in_the_folder_is_not_followed(tmp_path):
    spec = write_spec(tmp_path, QUEUES)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "chart").mkdir()
    (tmp_path / "chart" / "objects").symlink_to(tmp_path / "elsewhere")
    assert render(spec, "--format", "chart", "--out", tmp_path / "chart").exit_code == 2
    assert contents(tmp_path / "elsewhere") == {}


@pytest.mark.parametrize("form", ["yaml", "values", "chart"])
@pytest.mark.parametrize("failure", ["spec", "disk"])
def test_a_failure_leaves_the_earlier_output_as_it_was(tmp_path, monkeypatch, form, failure):
    def fill_the_disk(path, _):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    options = ("--format", form, "--out", tmp_path / "out")
    assert render(write_spec(tmp_path, QUEUES), *options).exit_code == 0
    spec = write_spec(tmp_path, "queues: {c: {parent: absent}}" if failure == "spec" else "queues: {c: {}}")
    before = contents(tmp_path)
    if failure == "disk":
        monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert render(spec, *options).exit_code == (1 if failure == "spec" else 2)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("form", ["yaml", "values", "chart"])
@pytest.mark.parametrize("name", ["spec.yaml", "link.yaml", "sub/base.yaml", "sub/notes.yaml", "other.yaml", "sub"])
def test_no_input_and_no_other_spec_is_overwritten(tmp_path, form, name):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "base.yaml").write_text("extraObjects: {notes: notes.yaml}")
    (tmp_path / "sub" / "notes.yaml").write_text("{apiVersion: v1, kind: ConfigMap}")
    (tmp_path / "other.yaml").write_text(HEAD)
    spec = write_spec(tmp_path, "extends: sub/base.yaml")
    (tmp_path / "link.yaml").symlink_to(spec)
    before = contents(tmp_path)
    assert render(spec, "--format", form, "--out", tmp_path / name).exit_code == 2
    assert contents(tmp_path) == before


def test_a_file_gets_what_would_be_printed_and_keeps_its_permissions(tmp_path):
    spec, out = write_spec(tmp_path, QUEUES), tmp_path / "objects.yaml"
    out.write_text("older")
    out.chmod(0o600)
    assert render(spec, "--out", out).stdout == ""
    assert out.read_text() == render(spec).stdout
    assert out.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    spec, pipe = write_spec(tmp_path, QUEUES), tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        render(spec, "--out", pipe)
        assert reader.read() == render(spec).stdout


def test_a_chart_needs_a_folder(tmp_path):
    result = render(write_spec(tmp_path, QUEUES), "--format", "chart")
    assert result.exit_code == 2
    assert "name it with --out" in result.stderr


@pytest.mark.parametrize("inner", ["prod", "objects", "objects/prod-1.yaml"])
def test_only_the_charts_own_files_are_replaced_or_removed(tmp_path, inner):
    chart, spec = tmp_path / "c", write_spec(tmp_path, QUEUES)
    assert render(spec, "--format", "chart", "--out", chart / inner).exit_code == 0
    (chart / "values-prod.yaml").write_bytes((chart / inner / "values.yaml").read_bytes())
    (chart / "empty").mkdir()
    others = contents(chart)
    for text in (QUEUES, ""):
        assert render(write_spec(tmp_path, text), "--format", "chart", "--out", chart).exit_code == 0
    assert contents(chart) == others | contents(chart_of(spec, tmp_path))
    assert (chart / "empty").is_dir()


@pytest.mark.parametrize("out", ["new/", "new/."])
def test_a_folders_name_does_not_become_a_file(tmp_path, out):
    result = render(write_spec(tmp_path, QUEUES), "--out", f"{tmp_path}/{out}")
    assert result.exit_code == 2
    assert "is a folder" in result.stderr
    assert not (tmp_path / "new").exists()
