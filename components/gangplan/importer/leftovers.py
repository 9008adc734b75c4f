"""The objects that no reading has claimed: kept under `extraObjects`, or left alone."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from gangplan.importer.layout import in_order
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler_conf import scheduler_confs
from gangplan.view.schedulers import schedulers
from gangplan.view.topologies import hypernodes


def extra_objects(kept: Sequence[Resource]) -> dict[str, Any]:
    """Keyed by name, and by the whole identity where names repeat."""
    uses = Counter(resource.name for resource in kept)
    identities = Counter(str(resource.id) for resource in kept)

    def key_of(object_id: ObjectId) -> str:
        if uses[object_id.name] == 1:
            return object_id.name
        return str(object_id) if identities[str(object_id)] == 1 else f"{object_id.group}/{object_id}"

    return {key_of(resource.id): in_order(resource.raw) for resource in kept}


def scheduler_parts(cluster: Cluster, companions: Sequence[Resource], claimed: Collection[ObjectId]) -> set[ObjectId]:
    """A base scheduler that is kept as it is needs its account and Service kept with it."""
    running = [each for each in schedulers(cluster) if each.deployment and each.deployment.id not in claimed]
    parts = {conf.config_map.id for conf in scheduler_confs(cluster)}
    parts.update(each.deployment.id for each in running if each.deployment)
    accounts = {companion.name for companion in companions}
    if not accounts.isdisjoint(each.deployment.name for each in running if each.deployment):
        parts.update(companion.id for companion in companions)
    return parts


def reasons_to_keep(cluster: Cluster, objections: Mapping[ObjectId, str]) -> dict[ObjectId, str]:
    rejected = {
        conf.config_map.id: f"Volcano rejects the whole file, because {conf.rejection}; mend it and import again"
        for conf in scheduler_confs(cluster)
        if conf.rejection
    }
    unlike = "a topology generates HyperNodes with names and selectors of its own"
    ungenerated = unlike if cluster.nodes else "a topology generates HyperNodes from nodes, which --nodes can supply"
    return {**{each.resource.id: ungenerated for each in hypernodes(cluster).values()}, **objections, **rejected}
