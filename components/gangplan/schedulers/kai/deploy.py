"""How KAI's objects are deployed."""

from collections.abc import Collection

from gangplan.compiler import Manifest
from gangplan.deploy.treatment import SchedulerDeployer, Treatment
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import KAI_QUEUE_KEY, KAI_SCHEDULER, KAI_TOPOLOGY


class KaiDeployer(SchedulerDeployer):
    queue_label = KAI_QUEUE_KEY

    def scheduler_name(self, policy: str | None) -> str:
        return KAI_SCHEDULER

    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        if manifest.id.group_kind != KAI_TOPOLOGY:
            return None
        # An alias is edited in place. A path for a new last level would cover its alias, so the count is a trigger.
        count = len(list(Resource(manifest.body)["spec"]["levels"]))
        return Treatment(replace_on=("spec.levels[*].nodeLabel", f"spec.levels[{count}]"), replacement_trigger=count)
