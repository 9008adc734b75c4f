"""`--live` where there is no cluster to be had. tests/cluster/test_live.py has the rest."""

import socket

import pytest

from gangplan.cli import kubectl_plugin
from gangplan.inputs import kubectl
from tests.check.running import run
from tests.harness import tools
from tests.harness.processes import LOOPBACK


@pytest.mark.parametrize("command", ["check", "explain", "import", "why"])
def test_a_missing_kubectl_is_named(command, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run(command, "--live")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--live needs kubectl, which is not on PATH" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"), [((), "give a path, or --live"), ((".", "--context=a"), "--context needs --live")]
)
def test_the_options_go_together(arguments, words):
    result = run("check", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_server_that_does_not_answer_is_given_up_on(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tools.require("kubectl").parent))
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
    monkeypatch.setenv("KUBECACHEDIR", str(tmp_path / "cache"))
    monkeypatch.setattr(kubectl, "SECONDS_TO_ANSWER", 0.5)
    with socket.create_server((LOOPBACK, 0)) as silent:
        (tmp_path / "kubeconfig").write_text(f"""
            clusters: [{{name: silent, cluster: {{server: "http://{LOOPBACK}:{silent.getsockname()[1]}"}}}}]
            contexts: [{{name: silent, context: {{cluster: silent}}}}]
            current-context: silent
        """)
        result = run("check", "--live")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "the cluster could not be read: the server did not answer in time" in result.stderr


def test_as_a_plugin_its_usage_starts_with_kubectl(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["/usr/local/bin/kubectl-gangplan", "check", "--help"])
    with pytest.raises(SystemExit):
        kubectl_plugin()
    assert capsys.readouterr().out.startswith("Usage: kubectl gangplan check [OPTIONS]")
