"""Volcano's real admission webhook, in front of a test cluster.

The program is `$GANGPLAN_UPSTREAM_BIN/volcano-<version>/vc-webhook-manager`. Nothing here builds or fetches it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.harness.admission import QUEUE_VALIDATION, Hook, key_pair, registered, wait_until_orphans_are_refused
from tests.harness.cluster import Cluster
from tests.harness.processes import LOOPBACK, Server, free_ports
from tests.harness.upstream import VOLCANO, Release

HOOKS = (
    Hook("/queues/mutate", "scheduling.volcano.sh/v1beta1", ("CREATE",)),
    Hook("/podgroups/validate", "scheduling.volcano.sh/v1beta1", ("CREATE",)),
    Hook("/hypernodes/validate", "topology.volcano.sh/v1alpha1", ("CREATE", "UPDATE")),
    Hook("/jobs/mutate", "batch.volcano.sh/v1alpha1", ("CREATE",)),
    Hook("/jobs/validate", "batch.volcano.sh/v1alpha1", ("CREATE", "UPDATE")),
)


def upstream_program(name: str, release: Release = VOLCANO[-1]) -> Path:
    """Skips the test without it, even where other tools are required: `make tools` does not install these."""
    folder = os.environ.get("GANGPLAN_UPSTREAM_BIN")
    if not folder or not (program := Path(folder, str(release), name)).is_file():
        pytest.skip(f"set GANGPLAN_UPSTREAM_BIN to a folder that holds {release}/{name}")
    return program.absolute()


@contextmanager
def volcano_webhook(
    cluster: Cluster, hooks: Sequence[Hook] = HOOKS, release: Release = VOLCANO[-1]
) -> Iterator[Server]:
    """Queues are always validated; `hooks` are the others. The log lies beside the API server's."""
    program = upstream_program("vc-webhook-manager", release)
    hooks = [*hooks, QUEUE_VALIDATION]  # last, so that once it answers the others are in force too
    certificate, key = key_pair(cluster)
    folder, (port,) = certificate.parent, free_ports(1)
    flags = [
        f"--kubeconfig={cluster.endpoint.write_kubeconfig(folder / 'webhook.kubeconfig', 'local')}",
        f"--listen-address={LOOPBACK}",
        f"--port={port}",
        f"--webhook-url=https://{LOOPBACK}:{port}",
        f"--ca-cert-file={certificate}",
        f"--tls-cert-file={certificate}",
        f"--tls-private-key-file={key}",
        f"--enabled-admission={','.join(hook.path for hook in hooks)}",
    ]
    with ExitStack() as running:
        running.enter_context(registered(cluster, hooks, port))
        server = Server(program, flags, folder)
        running.callback(server.stop)
        wait_until_orphans_are_refused(cluster)
        yield server
