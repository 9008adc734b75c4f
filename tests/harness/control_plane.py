"""etcd, kube-apiserver and kube-controller-manager on loopback."""

import secrets
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.harness import tools
from tests.harness.api import Api, ApiError
from tests.harness.endpoint import Endpoint
from tests.harness.processes import LOOPBACK, Server, free_ports
from tests.harness.waiting import wait_until


@dataclass(frozen=True)
class ControlPlane:
    endpoint: Endpoint
    controller_manager: Server


@contextmanager
def start_control_plane(folder: Path) -> Iterator[ControlPlane]:
    """Keeps data and logs in `folder`. The endpoint's token is an administrator's."""
    programs = {name: tools.require(name) for name in ("etcd", "kube-apiserver", "kube-controller-manager")}
    etcd_port, peer_port, api_port = free_ports(3)
    endpoint = Endpoint(api_port, folder / "apiserver.crt", secrets.token_hex())
    (folder / "tokens.csv").write_text(f"{endpoint.token},admin,admin,system:masters\n")

    with ExitStack() as running:

        def start(name: str, flags: list[str]) -> Server:
            server = Server(programs[name], flags, folder)
            running.callback(server.stop)
            return server

        etcd = start("etcd", _etcd_flags(folder, etcd_port, peer_port))
        apiserver = start("kube-apiserver", _apiserver_flags(folder, etcd_port, api_port))
        wait_until(lambda: _is_ready(endpoint, [etcd, apiserver]), f"kube-apiserver is ready (see {apiserver.log})")
        kubeconfig = endpoint.write_kubeconfig(folder / "controller-manager.kubeconfig", "local")
        yield ControlPlane(endpoint, start("kube-controller-manager", _controller_manager_flags(kubeconfig)))


def _is_ready(endpoint: Endpoint, servers: list[Server]) -> bool:
    for server in servers:
        server.check_alive()
    try:
        api = Api(endpoint)
        api.request("GET", "/readyz")
        return api.get("v1", "Namespace", "default") is not None
    except (FileNotFoundError, ssl.SSLError, ConnectionError, ApiError):  # in the order that a starting server gives
        return False


def _etcd_flags(folder: Path, port: int, peer_port: int) -> list[str]:
    return [
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls=http://{LOOPBACK}:{port}",
        f"--advertise-client-urls=http://{LOOPBACK}:{port}",
        f"--listen-peer-urls=http://{LOOPBACK}:{peer_port}",
        f"--initial-advertise-peer-urls=http://{LOOPBACK}:{peer_port}",
        f"--initial-cluster=default=http://{LOOPBACK}:{peer_port}",
        "--unsafe-no-fsync",
    ]


def _apiserver_flags(folder: Path, etcd_port: int, port: int) -> list[str]:
    # The server makes this key for its own certificate. Signing tokens with it too spares us a key generator.
    key = folder / "apiserver.key"
    return [
        f"--etcd-servers=http://{LOOPBACK}:{etcd_port}",
        f"--bind-address={LOOPBACK}",
        f"--advertise-address={LOOPBACK}",
        f"--secure-port={port}",
        "--endpoint-reconciler-type=none",  # it refuses a loopback address
        "--service-cluster-ip-range=10.96.0.0/16",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder / 'tokens.csv'}",
        "--authorization-mode=RBAC",
        "--service-account-issuer=https://kubernetes.default.svc",
        f"--service-account-key-file={key}",
        f"--service-account-signing-key-file={key}",
        # These two wait for controllers that do not run: pods would be refused, and nodes stay tainted.
        "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        "--feature-gates=MutatingAdmissionPolicy=true,DRAExtendedResource=true",
        "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
    ]


def _controller_manager_flags(kubeconfig: Path) -> list[str]:
    return [
        f"--kubeconfig={kubeconfig}",
        # Pulumi deletes in the foreground, which only the garbage collector completes.
        "--controllers=garbagecollector,deployment,replicaset",
        "--kube-api-qps=500",
        "--kube-api-burst=500",
        "--leader-elect=false",
        "--secure-port=0",
    ]
