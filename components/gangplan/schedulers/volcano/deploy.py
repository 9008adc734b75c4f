"""How Volcano's objects are deployed. Its webhook judges each queue by the others, which takes the most care."""

import re
from collections.abc import Collection

from gangplan.compiler import Manifest
from gangplan.deploy.treatment import SchedulerDeployer, Treatment, digest
from gangplan.kube import kinds
from gangplan.schedulers.volcano import names
from gangplan.schedulers.volcano.compiler.routing import ADMISSION_VERSIONS
from gangplan.schedulers.volcano.view.queues import ROOT
from gangplan.source.tree import value_at
from gangplan.spec import Spec

# The ignored fields never change, but can seem to after an import, and the provider would replace the object for them.
_OF_A_SCHEDULER = {
    # The provider replaces a ConfigMap whose data changes, unless its owner says otherwise. A Patch never does.
    "ConfigMap": Treatment(patched="data"),
    "ClusterRoleBinding": Treatment(ignore=("roleRef",)),
    "Deployment": Treatment(ignore=("spec.selector",)),
    "Service": Treatment(ignore=("spec.clusterIP", "spec.clusterIPs"), annotations={"pulumi.com/skipAwait": "true"}),
}


class VolcanoDeployer(SchedulerDeployer):
    digests = (names.CONFIG_HASH,)
    passing_refusal = re.compile(
        r"denied the request.*"
        r"(sum of children's|exceeds (parent|its ancestor)|than (child|its descendants)|failed to get parent|"
        r"parent queue \S+ not found|maximum allowed depth|unable to find (job )?queue|with state `Open`)",
        re.DOTALL,
    )
    if_still_refused = (
        "Volcano kept refusing {name}. It checks each queue against the others as they are now, and Pulumi deletes "
        "last. If this run removes a queue and hands its quota on, use two runs: first remove it, then raise the "
        "others."
    )
    without_hooks = "Move quota in steps (lower, pulumi up, raise, pulumi up; children before parents when shrinking)"

    def queue_labels(self, spec: Spec, queue: Manifest) -> dict[str, str]:
        return {names.VOLCANO_QUEUE_KEY: queue.id.name}

    def scheduler_name(self, policy: str | None) -> str:
        return names.scheduler_name(policy or names.BASE_POLICY)

    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        if manifest.id.group == kinds.ADMISSION_GROUP:
            # The routing objects move to a newer API version when the cluster is upgraded.
            return Treatment(api_versions=tuple(f"{kinds.ADMISSION_GROUP}/{each}" for each in ADMISSION_VERSIONS))
        if manifest.entry[0] in ("policies", self.name):
            return _OF_A_SCHEDULER.get(manifest.id.kind)
        if manifest.id.group_kind == names.VOLCANO_QUEUE:
            return _of_queue(manifest, parent_queues)
        is_submitted = manifest.id.group_kind in (names.VOLCANO_POD_GROUP, names.VOLCANO_JOB)
        return Treatment(needs_queues=True) if is_submitted else None


def _of_queue(queue: Manifest, parent_queues: Collection[str]) -> Treatment:
    """Creating and deleting must follow the tree. Changes must not: to shrink, children go before their parent."""
    if queue.id.name not in parent_queues and value_at(queue.body, ("spec", "parent")) in (None, ROOT):
        return Treatment(waits_for_patches=False)
    # A changed hash makes the provider update the first resource, and only then does it hand the fields of a
    # plain create to our manager. Without that, a Patch could never remove a limit.
    content_hash = {"gangplan/content-hash": digest(queue.body["spec"])}
    return Treatment(waits_for_patches=False, patched="spec", needs_queues=True, annotations=content_hash)
