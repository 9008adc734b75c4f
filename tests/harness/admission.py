"""Points the API server at an admission webhook on loopback."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.harness.api import Object
from tests.harness.cluster import Cluster
from tests.harness.processes import LOOPBACK
from tests.harness.stand_ins import VOLCANO_QUEUE
from tests.harness.waiting import wait_until


@dataclass(frozen=True)
class Hook:
    path: str  # such as /queues/validate: the resource, then validate or mutate
    api_version: str
    operations: tuple[str, ...]
    served_at: str = ""  # where the program does not serve it at that path


QUEUE_VALIDATION = Hook("/queues/validate", VOLCANO_QUEUE[0], ("CREATE", "UPDATE", "DELETE"))


def key_pair(cluster: Cluster) -> tuple[Path, Path]:
    """The API server's own certificate names the loopback address, so a webhook can serve with it too."""
    return cluster.endpoint.certificate, cluster.endpoint.certificate.with_suffix(".key")


@contextmanager
def registered(cluster: Cluster, hooks: Sequence[Hook], port: int) -> Iterator[None]:
    configurations = [cluster.api.apply(_configuration(cluster, hook, port)) for hook in hooks]
    try:
        yield
    finally:
        for configuration in configurations:
            cluster.api.delete(configuration)


def wait_until_orphans_are_refused(cluster: Cluster) -> None:
    api_version, kind = VOLCANO_QUEUE
    orphan = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "orphan"}, "spec": {"parent": "absent"}}
    wait_until(lambda: "denied the request" in "".join(cluster.api.rejections([orphan])), "the webhook answers")


def _configuration(cluster: Cluster, hook: Hook, port: int) -> Object:
    _, resource, verb = hook.path.split("/")
    group, _, version = hook.api_version.rpartition("/")
    rule = {"apiGroups": [group], "apiVersions": [version], "operations": hook.operations, "resources": [resource]}
    authority = base64.b64encode(cluster.endpoint.certificate.read_bytes()).decode()
    webhook = {
        "name": f"{verb}-{resource}.volcano.sh",
        "admissionReviewVersions": ["v1"],
        "clientConfig": {"url": f"https://{LOOPBACK}:{port}{hook.served_at or hook.path}", "caBundle": authority},
        "rules": [rule],
        "sideEffects": "NoneOnDryRun",
    }
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "MutatingWebhookConfiguration" if verb == "mutate" else "ValidatingWebhookConfiguration",
        # Volcano's webhook does not start until it finds its configurations under these names.
        "metadata": {"name": f"volcano-admission-service-{resource}-{verb}"},
        "webhooks": [webhook],
    }
