"""A workload of any kind on KAI."""

from collections.abc import Iterable

from gangplan.compiler.compilation import ignore_annotations
from gangplan.compiler.draft import ANNOTATIONS, LABELS, Draft
from gangplan.compiler.placer import Placer, RolePlacement
from gangplan.schedulers.kai.compiler.gpu_shares import share_gpus
from gangplan.schedulers.kai.compiler.installation import label_key
from gangplan.schedulers.kai.compiler.pools import pool_label_value
from gangplan.schedulers.kai.names import (
    KAI_POD_GROUP_KEY,
    KAI_PREEMPTIBILITY,
    KAI_PREFERRED_LEVEL,
    KAI_PRIORITY_CLASS,
    KAI_QUEUE_KEY,
    KAI_REQUIRED_LEVEL,
    KAI_SCHEDULER,
    KAI_SKIP_GROUPER,
    KAI_SUB_GROUP,
    KAI_TOPOLOGY_KEY,
)
from gangplan.schedulers.kai.view.installation import POOL_LABEL, QUEUE_LABEL
from gangplan.source.tree import KeyPath, value_at
from gangplan.spec import Placement
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.workload import Role

_FIELDS = {
    KAI_TOPOLOGY_KEY: "topology",
    KAI_REQUIRED_LEVEL: "requiredTopologyLevel",
    KAI_PREFERRED_LEVEL: "preferredTopologyLevel",
}


class KaiPlacer(Placer):
    """The pod-grouper reads labels and annotations. What it cannot express takes a PodGroup of ours."""

    scheduler = "kai"

    def needs_own_pod_group(self) -> bool:
        """Of most kinds, the pod-grouper places only the whole gang."""
        return any(group.placement and not group.segment for group in self.draft.workload.groups.values())

    def min_member(self, role: Role) -> int:
        return role.count

    def default_priority_class(self) -> str:
        return "train"

    def gang_metadata(self) -> KeyPath:
        """Where the pod-grouper reads the gang's labels and annotations."""
        return ("metadata",)

    def gang_annotations(self) -> Iterable[KeyPath]:
        return [(*self.gang_metadata(), "annotations")]

    def place_role(self, asked: RolePlacement) -> None:
        """Write it where the pod-grouper reads it."""
        self.annotate(self.draft.kind.path_on_pods(asked.role, ANNOTATIONS), asked.placement, asked.at)

    def set_priority(self, name: str) -> None:
        self.draft.check_fits_a_label(name, "priorityClass")
        self.draft.put((*self.gang_metadata(), "labels"), KAI_PRIORITY_CLASS, name, because=("priorityClass",))

    def place(self) -> None:
        draft, workload = self.draft, self.draft.workload
        self._send_to_queue()
        share_gpus(draft)
        if workload.priority_class and not draft.kind.priority_label:
            self.set_priority(workload.priority_class)
        if not draft.forced_scheduler:
            # Pods outside the roles stay with the default scheduler: KAI never runs a pod that is in no subgroup.
            for role in draft.roles:
                draft.put_on_pods(role, ("spec",), "schedulerName", KAI_SCHEDULER, because=("queue",))
        if workload.scoring:
            fix = "remove scoring; on KAI the placementStrategy of its queue's pool decides"
            draft.report(UNSUPPORTED_KEY, ("scoring",), "KAI cannot pack or spread one job alone", fix)
        if self.needs_own_pod_group():
            self._join_own_pod_group()
        else:
            self.leave_pod_group_to_grouper()

    def _send_to_queue(self) -> None:
        draft, spec = self.draft, self.draft.compilation.spec
        if (key := label_key(spec, QUEUE_LABEL)) == KAI_QUEUE_KEY:
            draft.put((*self.gang_metadata(), "labels"), key, self.queue, because=("queue",))
        else:
            self._label_gang_and_pods(key, self.queue)
        if pool := pool_label_value(draft.compilation, self.queue):
            self._label_gang_and_pods(label_key(spec, POOL_LABEL), pool)

    def _label_gang_and_pods(self, key: str, value: str) -> None:
        """A PodGroup keeps its first queue and pool. A label on the pods makes a new one an edit that is guarded."""
        draft = self.draft
        gang, pods = (*self.gang_metadata(), "labels"), [draft.kind.path_on_pods(role, LABELS) for role in draft.roles]
        written = {place: value_at(draft.body, (*place, key)) for place in (gang, *pods)}
        # Where the manifest says enough, one more label would restart the workload for nothing.
        says_enough = written[gang] or (pods and all(map(written.get, pods)))
        for place, each in written.items():
            if not says_enough or all(written.values()) or each not in (None, value):
                draft.put(place, key, value, because=("queue",))

    def leave_pod_group_to_grouper(self) -> None:
        if placement := self.draft.workload.placement:
            for place in self.gang_annotations():
                self.annotate(place, placement, ("placement",))
        for asked in self.role_placements("group-topology"):
            self.place_role(asked)

    def annotate(self, place: KeyPath, placement: Placement, at: KeyPath, *, of_segments: bool = False) -> None:
        for key, (value, because) in _annotations(self.draft, placement, at).items():
            is_renamed = of_segments and key != KAI_TOPOLOGY_KEY
            self.draft.put(place, key.replace("/", "/segment-") if is_renamed else key, value, because=because)

    def _join_own_pod_group(self) -> None:
        draft, entry, kai = self.draft, self.draft.entry, self.draft.compilation.spec.release("kai")
        because = ("groups",) if draft.workload.placed_groups else ("placement",)
        if not kai.has("skip-podgrouper"):
            message = (
                f"KAI's pod-grouper cannot place a {draft.resource.id.kind} in this way, "
                f"and a PodGroup of gangplan's needs {kai.needs('skip-podgrouper')}"
            )
            draft.report(UNSUPPORTED_KEY, because, message, f"upgrade KAI, or remove {because[0]}")
            return
        by_role = {}
        for asked in self.role_placements():
            by_role[asked.role] = self._constraint(asked.placement, asked.at)
            if asked.segment:
                message = "KAI cannot both cut one group into segments and place another as a whole"
                draft.report(UNSUPPORTED_KEY, asked.segment_at, message, "remove one of the two")
        sub_groups = {role: role.name.lower() for role in draft.roles if by_role}
        priorities = [draft.workload.priority_class, self._label(KAI_PRIORITY_CLASS)]
        priorities += (role.spec["priorityClassName"].text for role in draft.roles)
        pool_key = label_key(draft.compilation.spec, POOL_LABEL)
        pod_group = draft.compilation.emit(
            "kai-pod-group",
            entry,
            origins={
                ("spec", "queue"): (*entry, "queue"),
                ("spec", "priorityClassName"): (*entry, "priorityClass"),
                ("spec", "topologyConstraint"): (*entry, "placement"),
                **{("spec", "subGroups", i): (*entry, "groups", role.name) for i, role in enumerate(sub_groups)},
            },
            after=draft.after,
            constraint=self._constraint(draft.workload.placement, ("placement",)),
            name=draft.pod_group_name,
            namespace=draft.resource.id.namespace,
            labels={pool_key: pool} if (pool := self._label(pool_key)) else None,
            annotations=ignore_annotations(draft.workload.ignore),
            queue=self.queue,
            priority_class=next(filter(None, priorities), self.default_priority_class()),
            preemptibility=self._label(KAI_PREEMPTIBILITY),
            members=sum(map(self.min_member, draft.roles)),
            sub_groups=[(name, self.min_member(role), by_role.get(role)) for role, name in sub_groups.items()],
        )
        draft.after = [pod_group.id]
        for role in draft.roles:
            draft.put_on_pods(role, ANNOTATIONS, KAI_SKIP_GROUPER, "true", because=because)
            draft.put_on_pods(role, ANNOTATIONS, KAI_POD_GROUP_KEY, pod_group.id.name, because=because)
            if sub_groups:
                draft.put_on_pods(role, LABELS, KAI_SUB_GROUP, sub_groups[role], because=because)
            scopes = {"gang": pod_group.body["spec"].get("topologyConstraint"), "group": by_role.get(role)}
            words = {scope: " ".join(map("=".join, sorted(each.items()))) for scope, each in scopes.items() if each}
            draft.note_placement(role, words)

    def _constraint(self, placement: Placement | None, at: KeyPath) -> dict[str, str]:
        annotations = _annotations(self.draft, placement, at) if placement else {}
        return {_FIELDS[key]: value for key, (value, _) in annotations.items()}

    def _label(self, key: str) -> str:
        """As the pod-grouper would have found it."""
        places = (self.draft.resource.labels, *(role.labels for role in self.draft.roles))
        return next(filter(None, (labels[key].text for labels in places)), "")


def _annotations(draft: Draft, placement: Placement, at: KeyPath) -> dict[str, tuple[str, KeyPath]]:
    """Each with its value, and the key of the spec that it comes from."""
    if not (topology := draft.topology(placement, "kai", at)):
        return {}
    annotations = {KAI_TOPOLOGY_KEY: (placement.topology, (*at, "topology"))}
    for key, name, annotation in (
        ("required", placement.required, KAI_REQUIRED_LEVEL),
        ("preferred", placement.preferred, KAI_PREFERRED_LEVEL),
    ):
        if name and (level := draft.level(topology, name, (*at, key))):
            annotations[annotation] = (level.label, (*at, key))
    return annotations
