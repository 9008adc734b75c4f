"""How the plain kinds are deployed: the provider would replace a running one by itself."""

from collections.abc import Collection

from gangplan.compiler import Manifest
from gangplan.deploy.treatment import Deployer, Treatment, is_placed_workload
from gangplan.kube import kinds

_REPLACING = {
    ("", "Pod"): ("spec",),
    kinds.JOB: ("spec.completions", "spec.parallelism", "spec.selector", "spec.template"),
    kinds.DEPLOYMENT: ("spec.selector",),
    ("apps", "StatefulSet"): (
        "spec.podManagementPolicy",
        "spec.revisionHistoryLimit",
        "spec.selector",
        "spec.serviceName",
        "spec.volumeClaimTemplates",
    ),
}


class PlainDeployer(Deployer):
    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        paths = _REPLACING.get(manifest.id.group_kind)
        if not (paths and is_placed_workload(manifest)):
            return None
        # A gang may wait in its queue for hours, and the provider would wait for it.
        return Treatment(replaced_by_provider=paths, annotations={"pulumi.com/skipAwait": "true"})
