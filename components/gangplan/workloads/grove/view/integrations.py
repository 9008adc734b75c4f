"""The PodGroup that each PodGang becomes: Grove makes it on Volcano, and the pod-grouper on KAI."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import KAI_PRIORITY_CLASS
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_QUEUE_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.integration import Integration
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced
from gangplan.view.workload import Role, first_set, implied
from gangplan.workloads.grove.view.operator import bindings
from gangplan.workloads.grove.view.shape import CLIQUE_LABEL, QUEUE_ANNOTATION, Clique, CliqueSetShape, domains_of


class _PodGang(Integration):
    @cached_property
    def shape(self) -> CliqueSetShape:
        return CliqueSetShape(self.workload.resource)

    @property
    def cliques(self) -> list[Clique]:
        return [role for role in self.workload.roles if isinstance(role, Clique)]

    @property
    def scaled_group(self) -> Field | None:
        """The scaling group that this gang is a further replica of."""
        return self.cliques[0].group if self.cliques[0].is_scaled else None

    @property
    def gang_name(self) -> str:
        group = self.scaled_group
        return self.shape.full_name(f"{group['name'].text}-0") if group else f"{self.workload.name}-0"

    @property
    def min_member(self) -> int:
        return sum(each.min_available for each in self.cliques)

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return list(self.shape.gangs())


class GroveOnVolcano(_PodGang, VolcanoIntegration):
    makes_pod_group = True
    sets_scheduler_name = True

    def queue(self) -> Field:
        return first_set([self.workload.annotations[QUEUE_ANNOTATION]], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return self.shape.template["priorityClassName"]

    def pod_group(self) -> PodGroup:
        policies = [
            {
                "name": each.added_labels[CLIQUE_LABEL],
                "labelSelector": {"matchLabels": each.added_labels},
                "matchLabelKeys": [CLIQUE_LABEL],
                "subGroupSize": each.min_available,
                "minSubGroups": 1,
            }
            for each in self.cliques
        ]
        return self.named(self.gang_name, {"minMember": self.min_member, "subGroupPolicy": policies})

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting(QUEUE_ANNOTATION, [places.annotations], (QUEUE_ANNOTATION, *VOLCANO_QUEUE_KEYS))

    def scheduler_names(self) -> Iterable[Field]:
        return [implied(self.workload.resource, BASE_SCHEDULER)]


class GroveOnKai(_PodGang, KaiIntegration):
    def priority_class(self) -> Field:
        asked = [self.workload.labels[KAI_PRIORITY_CLASS], self.shape.template["priorityClassName"]]
        return first_set(asked, super().priority_class())

    def sub_group_roles(self) -> Mapping[str, Sequence[Role]]:
        return {self.shape.full_name(each.name): [each] for each in self.cliques}

    def pod_group(self) -> PodGroup:
        parents: dict[str, list[Clique]] = {}
        leaves = []
        for clique in self.cliques:
            leaf = {"name": self.shape.full_name(clique.name), "minMember": clique.min_available}
            if (group := clique.group) and group["topologyConstraint"] and not clique.is_scaled:
                leaf["parent"] = parent = self.shape.full_name(f"{group['name'].text}-{clique.group_replica}")
                parents.setdefault(parent, []).append(clique)
            leaves.append(leaf | {"topologyConstraint": self._constraint(clique.written)})
        group = self.scaled_group
        fields = {
            "minMember": self.min_member,
            "subGroups": [*(self._parent(name, cliques) for name, cliques in parents.items()), *leaves],
            "topologyConstraint": self._constraint(group) or self._constraint(self.shape.template),
        }
        return self.named(f"pg-{self.gang_name}-<uid>", fields)

    def _parent(self, name: str, cliques: Sequence[Clique]) -> dict[str, Any]:
        counts = self.cluster.releases["kai"].has("scaling-groups-counted")
        size = {"minSubGroup": len(cliques)} if counts else {"minMember": 0}
        return {"name": name, **size, "topologyConstraint": self._constraint(cliques[0].group)}

    def _constraint(self, holder: Field | None) -> dict[str, Any] | None:
        """None too where the input lacks the binding that says which node label a domain is."""
        labels = bindings(self.cluster).get(self.shape.topology.text, {})
        domains = domains_of(holder["topologyConstraint"]) if holder else ()
        keys = zip(("requiredTopologyLevel", "preferredTopologyLevel"), domains, strict=False)
        levels = {key: Sourced(labels[domain.text], domain) for key, domain in keys if domain.text in labels}
        return {"topology": self.shape.topology, **levels} if levels else None
