"""How the harness gets upstream's files, with a loopback server in place of the download site."""

import functools
import threading
from collections.abc import Iterator
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.harness import upstream
from tests.harness.errors import UnavailableError
from tests.harness.processes import LOOPBACK

RELEASE = upstream.Release("kuberay", "v1.7.0")
FILES = ["ray.io_rayclusters.yaml", "ray.io_rayjobs.yaml"]


@pytest.fixture(autouse=True)
def site(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[HTTPServer]:
    folder = tmp_path / "site/ray-project/kuberay/v1.7.0/ray-operator/config/crd/bases"
    folder.mkdir(parents=True)
    for name in FILES:
        (folder / name).write_text(name)
    with HTTPServer((LOOPBACK, 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        monkeypatch.setattr(upstream, "DOWNLOAD_ROOT", f"http://{LOOPBACK}:{server.server_port}")
        monkeypatch.setenv("no_proxy", LOOPBACK)
        monkeypatch.setenv("GANGPLAN_TOOLS", str(tmp_path / "cache"))
        monkeypatch.delenv("GANGPLAN_UPSTREAM", raising=False)
        yield server
        server.shutdown()


def go_offline(site: HTTPServer) -> None:
    site.shutdown()
    site.server_close()


def test_the_given_folder_comes_first(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    given = tmp_path / "given/crds/kuberay-v1.7.0/own.yaml"
    given.parent.mkdir(parents=True)
    given.touch()
    monkeypatch.setenv("GANGPLAN_UPSTREAM", str(tmp_path / "given"))

    assert upstream.crd_files(RELEASE) == [given]


def test_files_are_downloaded_once(site: HTTPServer) -> None:
    downloaded = upstream.crd_files(RELEASE)
    go_offline(site)

    assert upstream.crd_files(RELEASE) == downloaded
    assert [file.read_text() for file in downloaded] == FILES


def test_an_offline_machine_is_told_what_to_set(site: HTTPServer) -> None:
    go_offline(site)

    with pytest.raises(UnavailableError, match="set GANGPLAN_UPSTREAM"):
        upstream.crd_files(RELEASE)


def test_an_unknown_release_is_no_reason_to_skip() -> None:
    with pytest.raises(LookupError, match=r"v0\.0\.0"):
        upstream.crd_files(upstream.Release("kuberay", "v0.0.0"))
