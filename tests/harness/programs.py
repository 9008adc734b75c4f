"""Upstream's ready-made programs, run against a test cluster with every listener on loopback or off."""

import os
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.harness import tools
from tests.harness.api import Object
from tests.harness.cluster import Cluster
from tests.harness.processes import LOOPBACK, Server, free_ports
from tests.harness.upstream import KAI, KUBERAY, Release
from tests.harness.volcano_webhook import upstream_program
from tests.harness.waiting import wait_until

ANY_PORT = f"{LOOPBACK}:0"
_NO_LISTENERS = ("--metrics-bind-address=0", "--health-probe-bind-address=0")


class Scheduler:
    """A running scheduler, whose log tells when it has looked at the cluster."""

    def __init__(self, server: Server, cycle_mark: str) -> None:
        self.server = server
        self._cycle_mark = cycle_mark.encode()
        self._cycles = self._offset = 0
        wait_until(self.cycles, f"the scheduler runs (see {server.log})")

    def cycles(self) -> int:
        """How many have begun."""
        self.server.check_alive()
        with self.server.log.open("rb") as log:
            log.seek(self._offset)
            whole_lines = b"".join(line for line in log if line.endswith(b"\n"))
        self._offset += len(whole_lines)
        self._cycles += whole_lines.count(self._cycle_mark)
        return self._cycles


@contextmanager
def volcano_scheduler(cluster: Cluster, release: Release, deployment: Object) -> Iterator[Scheduler]:
    """Runs a Deployment that is on the cluster: its arguments, its mounted ConfigMap and its service account."""
    namespace, pod = deployment["metadata"]["namespace"], deployment["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    folder = _new_folder(cluster, deployment["metadata"]["name"])
    flags = container["args"]
    mount_paths = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
    for volume in pod["volumes"]:
        if "configMap" in volume:
            mounted = folder / volume["name"]
            _mount(cluster.api.get("v1", "ConfigMap", volume["configMap"]["name"], namespace), mounted)
            flags = [flag.replace(f"={mount_paths[volume['name']]}/", f"={mounted}/") for flag in flags]
    account = f"/api/v1/namespaces/{namespace}/serviceaccounts/{pod['serviceAccountName']}"
    token = cluster.api.request("POST", f"{account}/token", {"spec": {}})["status"]["token"]
    kubeconfig = replace(cluster.endpoint, token=token).write_kubeconfig(folder / "kubeconfig", "local")
    flags = [*flags, f"--kubeconfig={kubeconfig}", f"--listen-address={ANY_PORT}", f"--healthz-address={ANY_PORT}"]
    with _run(upstream_program("vc-scheduler", release), flags, kubeconfig) as server:
        yield Scheduler(server, "Open Session")


@contextmanager
def volcano_scheduler_with(cluster: Cluster, release: Release, conf: str, args: Sequence[str]) -> Iterator[Scheduler]:
    """With this configuration, as the administrator."""
    kubeconfig = _administrator(cluster, "scheduler")
    # Not beside the log: Volcano reads its configuration again whenever anything in that folder changes.
    (path := _new_folder(cluster, "conf") / "scheduler.conf").write_text(conf)
    local = [f"--kubeconfig={kubeconfig}", f"--listen-address={ANY_PORT}", f"--healthz-address={ANY_PORT}"]
    flags = [f"--scheduler-conf={path}", "--leader-elect=false", "-v=3", *local, *args]
    with _run(upstream_program("vc-scheduler", release), flags, kubeconfig) as server:
        yield Scheduler(server, "Open Session")


@contextmanager
def volcano_controller(
    cluster: Cluster, release: Release, flags: Sequence[str] = (), kinds: Sequence[str] = ("queue", "pg", "job")
) -> Iterator[Server]:
    """With the arguments that Volcano's chart gives it, and then `flags`."""
    kubeconfig = _administrator(cluster, "controller")
    of_chart = ["--logtostderr", "--enable-healthz=true", "--enable-metrics=true", "--leader-elect=false", "-v=4"]
    local = [
        f"--kubeconfig={kubeconfig}",
        f"--listen-address={ANY_PORT}",
        f"--healthz-address={ANY_PORT}",
        *(f"--controllers=+{kind}-controller" for kind in kinds),
    ]
    with _run(upstream_program("vc-controller-manager", release), [*of_chart, *local, *flags], kubeconfig) as server:
        yield server


@contextmanager
def kubernetes_controllers(cluster: Cluster, *names: str) -> Iterator[Server]:
    """Beside those that the control plane always runs."""
    kubeconfig = _administrator(cluster, "controllers")
    local = [f"--kubeconfig={kubeconfig}", "--leader-elect=false", "--secure-port=0"]
    flags = [*local, f"--controllers={','.join(names)}", "--kube-api-qps=200"]
    with _run(tools.require("kube-controller-manager"), flags, kubeconfig) as server:
        yield server


@contextmanager
def kuberay_operator(cluster: Cluster, batch_scheduler: str) -> Iterator[Server]:
    flags = [
        "--metrics-addr=0",
        "--health-probe-bind-address=0",
        "--enable-leader-election=false",
        "--use-kubernetes-proxy",  # or it would look up and dial each Ray head by its name
        *([] if batch_scheduler == "none" else [f"--batch-scheduler={batch_scheduler}"]),
    ]
    with _run(upstream_program("kuberay-operator", KUBERAY[-1]), flags, _administrator(cluster, "kuberay")) as server:
        yield server


@contextmanager
def operator(cluster: Cluster, release: Release, name: str, flags: Sequence[str]) -> Iterator[Server]:
    """Any other operator. Its flags must keep its listeners on loopback, or else call `require_private_network`."""
    with _run(upstream_program(name, release), flags, _administrator(cluster, name)) as server:
        yield server


def require_private_network() -> None:
    """For a program that listens on every address, which is safe where there is only loopback."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.skip("run it in a network namespace: unshare -rn sh -c 'ip link set lo up && pytest ...'")


@contextmanager
def kai_controller(cluster: Cluster, name: str, account: str = "") -> Iterator[Server]:
    """The `podgrouper` or the `binder`, as a service account of the default namespace or else as the administrator."""
    kubeconfig = _signed_in(cluster, name, account)
    with _run(upstream_program(name, KAI[-1]), _NO_LISTENERS, kubeconfig) as server:
        yield server


@contextmanager
def kai_scheduler(cluster: Cluster, args: Sequence[str] = ()) -> Iterator[Scheduler]:
    """With its built-in configuration, and shorter cycles. Its plugin server is always on loopback."""
    flags = [f"--listen-address={ANY_PORT}", f"--plugin-server-port={free_ports(1)[0]}", "--schedule-period=300ms"]
    with _run(upstream_program("scheduler", KAI[-1]), [*flags, *args], _administrator(cluster, "kai")) as server:
        yield Scheduler(server, "Start scheduling")


@contextmanager
def _run(program: Path, flags: Sequence[str], kubeconfig: Path) -> Iterator[Server]:
    # Nothing is inherited, since variables turn on webhooks and name other clusters.
    environment = {"KUBECONFIG": str(kubeconfig), "DEBUG_SOCKET_DIR": str(kubeconfig.parent)}
    with patch.dict(os.environ, environment, clear=True):
        server = Server(program, list(flags), kubeconfig.parent)
    try:
        yield server
        server.check_alive()
    finally:
        server.stop()


def _mount(config_map: Object, folder: Path) -> None:
    folder.mkdir()
    for name, text in config_map["data"].items():
        (folder / name).write_text(text)


def _signed_in(cluster: Cluster, name: str, account: str) -> Path:
    if not account:
        return _administrator(cluster, name)
    issued = cluster.api.request("POST", f"/api/v1/namespaces/default/serviceaccounts/{account}/token", {"spec": {}})
    endpoint = replace(cluster.endpoint, token=issued["status"]["token"])
    return endpoint.write_kubeconfig(_new_folder(cluster, name) / "kubeconfig", "local")


def _administrator(cluster: Cluster, name: str) -> Path:
    return cluster.endpoint.write_kubeconfig(_new_folder(cluster, name) / "kubeconfig", "local")


def _new_folder(cluster: Cluster, name: str) -> Path:
    """Beside the API server's log."""
    return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=cluster.endpoint.certificate.parent))
