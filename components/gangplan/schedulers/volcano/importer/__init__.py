"""Volcano's objects as entries of a spec."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gangplan.diff.edits import Edit
from gangplan.diff.meaning import Body
from gangplan.diff.scheduler import CONF
from gangplan.findings import Finding
from gangplan.importer.readings import Choice, Reading
from gangplan.importer.scheduler import FoundQueue, FoundTopology, Levels, SchedulerImporter
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano import names
from gangplan.schedulers.volcano.compiler.scheduler import SETTINGS_AT
from gangplan.schedulers.volcano.diff.settings import is_set_through_values, put_discovery, put_flags
from gangplan.schedulers.volcano.importer.hypernodes import found_topologies
from gangplan.schedulers.volcano.importer.policies import policy_in_effect
from gangplan.schedulers.volcano.importer.queues import found_queue
from gangplan.schedulers.volcano.importer.schedulers import Schedulers, installation
from gangplan.schedulers.volcano.importer.workloads import placement_keys
from gangplan.schedulers.volcano.view.controller import scheduler_names_served
from gangplan.schedulers.volcano.view.deployments import schedulers, schedulers_by_deployment
from gangplan.schedulers.volcano.view.hypernodes import discovered_topologies, hypernodes
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import confs_by_config_map, scheduler_confs
from gangplan.source.reader import read_text
from gangplan.source.tree import KeyPath, plain, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload


class VolcanoImporter(SchedulerImporter):
    kept_annotations = (names.EXTENSIONS, names.SHARES_NODES)

    def is_in(self, cluster: Cluster) -> bool:
        is_configured = schedulers(cluster) or scheduler_confs(cluster) or discovered_topologies(cluster)
        return bool(is_configured) or super().is_in(cluster)

    def section(self, cluster: Cluster) -> Mapping[str, Any]:
        return installation(cluster).model_dump(include={"namespace", "release"}, exclude_defaults=True)

    def choices(self, cluster: Cluster) -> Iterator[Choice]:
        yield Schedulers(cluster).choice()
        annotated = (conf.config_map.annotations[names.EXTENSIONS].text for conf in scheduler_confs(cluster))
        declared = [cluster.extensions, *(document for text in annotated for document in read_text(text).documents)]
        yield (Reading({(self.name, "extensions"): plain(each)}) for each in declared if each)
        if (served := scheduler_names_served(cluster)) not in (None, [names.BASE_SCHEDULER]):
            yield [Reading({(self.name, "controller"): {"schedulerNames": served}})]

    def queues(self, cluster: Cluster) -> Iterator[FoundQueue]:
        return map(found_queue, volcano_queues(cluster).queues.values())

    def topologies(self, cluster: Cluster) -> Mapping[str, FoundTopology]:
        return found_topologies(cluster)

    def placement(self, cluster: Cluster, workload: Workload, group: PodGroup, levels: Levels) -> Mapping[str, Any]:
        return placement_keys(workload, group, levels)

    def why_never_ours(self, resource: Resource) -> str | None:
        if resource.id.group_kind == names.CHART_VALUES:
            return "values for Volcano's chart are not objects; import what helm template makes of them"
        return "built in" if (resource.id.group_kind, resource.name) == (names.VOLCANO_QUEUE, ROOT) else None

    def put_in_effect(self, body: Body, resource: Resource, cluster: Cluster) -> None:
        put_discovery(body)
        if conf := confs_by_config_map(cluster).get(resource.id):
            del body["data"][names.SCHEDULER_CONF]
            # A plugin that is listed twice has switches of its own each time, which a policy cannot say.
            switches = [dict(use.switches) for use in conf.uses if use.name]
            body[CONF] = policy_in_effect(conf, defaults=True) | {"switches": switches, "rejection": conf.rejection}
        if scheduler := schedulers_by_deployment(cluster).get(resource.id):
            put_flags(body, scheduler, defaults=True)

    def is_set_through_values(self, edit: Edit) -> bool:
        return is_set_through_values(edit)

    def kept_objects(self, cluster: Cluster, unclaimed: Collection[ObjectId]) -> Mapping[ObjectId, str | None]:
        deployments = [each.deployment.id for each in schedulers(cluster) if each.deployment]
        kept: dict[ObjectId, str | None] = dict.fromkeys(deployments)
        # A base scheduler that is kept as it is needs its account and Service kept with it.
        companions = [each.id for each in Schedulers(cluster).companions]
        if {each.name for each in deployments if each in unclaimed} & {each.name for each in companions}:
            kept |= dict.fromkeys(companions)
        for conf in scheduler_confs(cluster):
            rejected = f"Volcano rejects the whole file, because {conf.rejection}; mend it and import again"
            kept[conf.config_map.id] = rejected if conf.rejection else None
        how = "with names and selectors of its own" if cluster.nodes else "from nodes, which --nodes can supply"
        return kept | {
            each.resource.id: f"a topology generates HyperNodes {how}" for each in hypernodes(cluster).values()
        }

    def findings(self, cluster: Cluster, spec: Mapping[str, Any], failures: Mapping[ObjectId, str]) -> list[Finding]:
        is_left_to_chart = value_at(spec, (*SETTINGS_AT, "managedBy"))
        return [Schedulers(cluster).why_left_to_chart(failures)] if is_left_to_chart else []

    def reads_environment(self, path: KeyPath) -> bool:
        match path:
            case ("volcano", "scheduler", "env", *_) | ("policies", _, "metrics" | "plugins" | "configurations", *_):
                return True
        return False
