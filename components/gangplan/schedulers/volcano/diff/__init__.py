"""What an edit to Volcano's objects means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gangplan.analysis.eligible_nodes import Area, eligible_among
from gangplan.diff.defaults import maps_at
from gangplan.diff.edits import Edit
from gangplan.diff.meaning import Body
from gangplan.diff.model import Change, Changes
from gangplan.diff.scheduler import CONF, FLAGS, QueueEdit, SchedulerDiff
from gangplan.diff.sides import Item, Side
from gangplan.diff.wording import UNLIMITED, quota_edit, shown
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.diff.consequences import add_queue_states, add_second_runs, add_tiers
from gangplan.schedulers.volcano.diff.settings import (
    drop_chart_defaults,
    is_set_through_values,
    put_conf,
    put_discovery,
    put_flags,
)
from gangplan.schedulers.volcano.names import (
    CHART_VALUES,
    CHART_VALUES_TYPE,
    CONFIG_HASH,
    HYPERNODE,
    NODE_GROUP,
    QUEUE_POLICY,
)
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.schedulers.volcano.view.queues import DEFAULT, ROOT, Affinity, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.workloads import workloads

if TYPE_CHECKING:  # the compiler is loaded only for a spec
    from gangplan.compiler import Compiled
    from gangplan.spec import Spec

_ROLLS_THE_CHARTS_PODS = re.compile(r"scheduler_(?!replicas)|image_|leader_elect|ignored_provisioners")


class VolcanoDiff(SchedulerDiff):
    def respell_queue(self, body: Body) -> None:
        affinity = Resource(body)["spec"]["affinity"]
        for spec in maps_at(body, "spec"):
            spec["parent"], spec["weight"] = spec["parent"] or ROOT, spec["weight"] or 1
            if isinstance(affinity.raw, dict):  # even an empty one counts: it hides that of the ancestors
                spec["nodeGroups"] = {key: sorted(set(names)) for key, names in Affinity.of(affinity)._asdict().items()}
                del spec["affinity"]

    def queue_edit(self, edit: Edit) -> QueueEdit | None:
        def both(unset: str) -> list[str]:
            return [shown(unset if value is None else value) for value in (edit.old, edit.new)]

        match edit.path:
            case ("spec", "capability", "cpu" | "memory" as resource):
                old, new = (f"0 ({UNLIMITED})" if each == "0" else each for each in both(UNLIMITED))
                return quota_edit(resource, "limit", old, new)
            case ("spec", "capability", str(resource)):
                return quota_edit(resource, "limit", *both(UNLIMITED))
            case ("spec", "deserved" as key, str(resource)) | ("spec", "guarantee" as key, "resource", str(resource)):
                return quota_edit(resource, key, *both("none"))
            case ("spec", "nodeGroups", key):
                return QueueEdit(f"{key} node groups", shown(edit.old or "none"), shown(edit.new or "none"))
            case ("metadata", "annotations", key) if key == QUEUE_POLICY:
                old, new = shown(edit.old or "default"), shown(edit.new or "default")
                return QueueEdit("policy", old, new, is_outlined=False)
        return None

    def areas(self, old: Cluster, new: Cluster) -> Iterator[tuple[str, Area, Area]]:
        kept = volcano_queues(old).queues.keys() & volcano_queues(new).queues.keys()
        in_use = {each.queue.text for each in workloads(new) if each.scheduler == self.name} & {DEFAULT}
        for name in sorted((kept | in_use) - {ROOT}):
            if (before := volcano_eligible_nodes(old, name)) and (after := volcano_eligible_nodes(new, name)):
                yield name, before.area, after.area
            elif name in kept:
                yield name, _written_area(old, name), _written_area(new, name)

    def settings(self, cluster: Cluster) -> Mapping[Resource, str]:
        return dict.fromkeys(_confs(cluster), CONF) | dict.fromkeys(_deployed(cluster), FLAGS)

    def put_settings(self, body: Body, item: Item, *, defaults: bool) -> None:
        if conf := _conf_in(item):
            put_conf(body, conf, defaults=defaults)
        if scheduler := _deployed(item.side.compared).get(item.resource):
            put_flags(body, scheduler, defaults=defaults)
        if item.kind == kinds.CONFIG_MAP:
            put_discovery(body)
        if item.kind == CHART_VALUES:
            drop_chart_defaults(body, item.side.cluster.releases[self.name])

    def extensions(self, spec: "Spec") -> Mapping[str, Any]:
        return spec.volcano.extensions.model_dump(exclude_defaults=True) if spec.volcano else {}

    def chart_values(self, compiled: "Compiled", clusters: Sequence[Cluster]) -> Resource | None:
        has_values = any(each.of_kind(CHART_VALUES) for each in clusters)
        return Resource({**CHART_VALUES_TYPE, **compiled.chart_values}) if has_values else None

    def is_left_to_others(self, item: Item, spec: "Spec") -> bool:
        topologies = spec.topologies.values()
        return item.kind == HYPERNODE and any(each.hyper_nodes == "external" or each.external for each in topologies)

    def is_up_to_the_spec(self, item: Item, edit: Edit, value: Any) -> bool:
        if item.kind == CHART_VALUES and value is None:  # a spec's values are laid over the user's own
            return edit.path[0] == CONF
        return not item.is_by_chart or is_set_through_values(edit)

    def add_effects(self, change: Change, old: Item, new: Item, edits: Sequence[Edit]) -> None:
        if _restarts_a_scheduler(new, edits):
            change.say("restarts the scheduler", disruptive=True)
        if new.kind == HYPERNODE and any(edit.path == ("spec", "tier") for edit in edits):
            change.say("renumbers tiers", disruptive=True)
        before, after = _conf_in(old), _conf_in(new)
        if after and after.rejection and not (before and before.file.text.text == after.file.text.text):
            change.say("Volcano rejects the new configuration")

    def add_states(self, changes: Changes, old: Side, new: Side) -> None:
        add_queue_states(changes, old, new)

    def add_consequences(self, changes: Changes, old: Side, new: Side) -> None:
        add_tiers(changes, old.cluster, new.cluster)
        add_second_runs(changes, old, new)

    def rewordings(self, unchanged: Mapping[ObjectId, tuple[Item, Item]]) -> Iterator[str]:
        restarted, inert = [], []
        for key, (old, new) in unchanged.items():
            if not ((before := _conf_in(old)) and (after := _conf_in(new))):
                continue
            if old.manifest and new.manifest and before.file.text.text != after.file.text.text:
                restarted.append(str(key))
            elif not (old.manifest or new.manifest) and before.root.raw != after.root.raw:
                inert.append(f"{key} on {after.release}")
        if inert:
            yield f"Edited only in defaults, or in keys that its version does not read: {listing(inert)}."
        if restarted:
            yield f"Only reworded, but deploying a new text still restarts the scheduler: {listing(restarted)}."


@per_cluster
def _confs(cluster: Cluster) -> Mapping[Resource, SchedulerConf]:
    """Not by id, since an object may be defined twice."""
    return {conf.config_map: conf for conf in scheduler_confs(cluster)}


@per_cluster
def _deployed(cluster: Cluster) -> Mapping[Resource, Scheduler]:
    return {each.deployment: each for each in schedulers(cluster) if each.deployment}


def _conf_in(item: Item) -> SchedulerConf | None:
    return _confs(item.side.compared).get(item.resource)


def _written_area(cluster: Cluster, name: str) -> Area:
    """Without the scheduler's configuration, a queue's node groups are taken at their word."""
    affinity = volcano_queues(cluster).queues[name].affinity
    allowed = affinity.allowed if affinity and any(affinity) else None
    return eligible_among(cluster, NODE_GROUP, allowed, all_nodes(cluster), None).area


def _restarts_a_scheduler(new: Item, edits: Sequence[Edit]) -> bool:
    paths = [edit.path for edit in edits]
    if new.kind == CHART_VALUES:
        return any(_ROLLS_THE_CHARTS_PODS.match(str(key)) for path in paths for key in path[1:2])
    if new.sets == FLAGS:
        return any(path[0] == FLAGS or path[:2] == ("spec", "template") for path in paths)
    # Volcano reloads its file by itself. Pods roll only if they carry a hash of it.
    users = (deployment for deployment, each in _deployed(new.side.compared).items() if each.conf is _conf_in(new))
    pods = (deployment["spec"]["template"]["metadata"] for deployment in users)
    is_hashed = (pod[section][CONFIG_HASH] for pod in pods for section in ("annotations", "labels"))
    return any(path[0] == CONF for path in paths) and any(is_hashed)
