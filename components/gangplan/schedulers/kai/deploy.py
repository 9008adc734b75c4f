"""How KAI's objects are deployed."""

from collections.abc import Collection

from gangplan.compiler import Manifest
from gangplan.deploy.treatment import SchedulerDeployer, Treatment
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.compiler.installation import label_key
from gangplan.schedulers.kai.names import KAI_SCHEDULER, KAI_TOPOLOGY
from gangplan.schedulers.kai.view.installation import POOL_LABEL, QUEUE_LABEL
from gangplan.spec import Spec


class KaiDeployer(SchedulerDeployer):
    def queue_labels(self, spec: Spec, queue: Manifest) -> dict[str, str]:
        pool_key = label_key(spec, POOL_LABEL)
        pool = Resource(queue.body).labels[pool_key].text
        return {label_key(spec, QUEUE_LABEL): queue.id.name} | ({pool_key: pool} if pool else {})

    def scheduler_name(self, policy: str | None) -> str:
        return KAI_SCHEDULER

    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        if manifest.id.group_kind != KAI_TOPOLOGY:
            return None
        # An alias is edited in place. A path for a new last level would cover its alias, so the count is a trigger.
        count = len(list(Resource(manifest.body)["spec"]["levels"]))
        return Treatment(replace_on=("spec.levels[*].nodeLabel", f"spec.levels[{count}]"), replacement_trigger=count)
