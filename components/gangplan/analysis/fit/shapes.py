"""All that decides which nodes a pod can use. Pods of one shape are worked out once."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from gangplan.catalogue.resources import is_shared_device
from gangplan.findings import listing
from gangplan.kube.field import Field
from gangplan.kube.nodes import Node, Taint
from gangplan.kube.quantity import Resources
from gangplan.view.node_sets import Requirement
from gangplan.view.workload import Role

NODE_NAME = "metadata.name"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
ALWAYS_THERE = ("cpu", "memory", "ephemeral-storage", "pods")
"""Every real node has these, so a node that lists none was only described in part."""
UNLIMITED = 10**9
_HARD_EFFECTS = ("NoSchedule", "NoExecute")
_PASSING_TAINTS = ("node.kubernetes.io/", "node.cloudprovider.kubernetes.io/", "ToBeDeletedByClusterAutoscaler")


class Toleration(NamedTuple):
    key: str
    operator: str
    value: str
    effect: str

    def covers(self, taint: Taint) -> bool:
        is_about_it = self.key in ("", taint.key) and self.effect in ("", taint.effect)
        return is_about_it and (self.operator not in ("", "Equal") or self.value == taint.value)


ANY_TAINT = Toleration("", "Exists", "", "")


@dataclass(frozen=True)
class PodShape:
    amounts: tuple[tuple[str, Decimal], ...]
    terms: tuple[tuple[Requirement, ...], ...] = ((),)
    """A node must meet every requirement of one term."""
    tolerations: tuple[Toleration, ...] = ()

    @classmethod
    def of(cls, role: Role) -> "PodShape":
        amounts = tuple(each for each in role.requests.items() if not is_shared_device(each[0]))
        tolerations = (Toleration(*(each[key].text for key in Toleration._fields)) for each in role.spec["tolerations"])
        return cls(amounts, tuple(_terms(role.spec)), tuple(tolerations))

    @cached_property
    def requests(self) -> Resources:
        return dict(self.amounts)

    @property
    def selector(self) -> str:
        """In words."""
        terms = ((" ".join([each.key, each.operator, *sorted(each.values)]) for each in term) for term in self.terms)
        return ", or ".join(map(listing, terms))

    def repelled_by(self, node: Node) -> list[Taint]:
        hard = (taint for taint in node.taints if taint.effect in _HARD_EFFECTS)
        return [taint for taint in hard if not any(each.covers(taint) for each in self.tolerations)]

    def is_kept_off(self, node: Node) -> bool:
        """For good. Many clusters add a toleration to pods that ask for the resource that a taint is named after."""
        return any(is_lasting(taint) and taint.key not in self.requests for taint in self.repelled_by(node))


def is_lasting(taint: Taint) -> bool:
    return taint.effect in _HARD_EFFECTS and not taint.key.startswith(_PASSING_TAINTS)


def allocatable(node: Node, resource: str) -> Decimal:
    return node.allocatable.get(resource, Decimal("Infinity" if resource in ALWAYS_THERE else 0))


def copies_in(free: Resources, requests: Resources) -> int:
    """How many such pods fit into what one node has free."""
    counts = (
        int(free.get(name, 0) / amount)
        for name, amount in {"pods": Decimal(1), **requests}.items()
        if amount > 0 and (name in free or name not in ALWAYS_THERE)
    )
    return max(min(counts, default=UNLIMITED), 0)


def _terms(pod_spec: Field) -> Iterator[tuple[Requirement, ...]]:
    labels = sorted(pod_spec["nodeSelector"].text_map.items())
    selector = tuple(Requirement(key, "In", frozenset([value])) for key, value in labels)
    terms = list(pod_spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"])
    if not terms:
        yield selector
    for term in terms:
        if written := [*term["matchExpressions"], *term["matchFields"]]:  # an empty term matches no node
            yield selector + tuple(
                Requirement(each["key"].text, each["operator"].text, frozenset(each["values"].texts))
                for each in written
            )
