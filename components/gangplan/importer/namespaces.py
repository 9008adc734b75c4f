"""A queue's namespaces, and the policies that enforce them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gangplan.compiler.namespaces import ENFORCEMENT
from gangplan.importer.readings import Choice, Reading, written
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.view.namespaces import NAMESPACES_KEY, namespaces_of, policy_name


def with_namespaces(settings: Mapping[str, Any], queue: Resource) -> dict[str, Any]:
    """A queue's entry, with the key in place of the annotation."""
    if (namespaces := namespaces_of(queue)) is None:
        return dict(settings)
    others = {key: text for key, text in settings["annotations"].items() if key != NAMESPACES_KEY}
    return written({**settings, "annotations": others}) | {"namespaces": namespaces}


def enforcement_choices(cluster: Cluster, in_use: Collection[str]) -> Iterator[Choice]:
    policies = (*cluster.of_kind(kinds.VALIDATING_POLICY), *cluster.of_kind(kinds.VALIDATING_POLICY_BINDING))
    if ours := [each for each in policies if each.name in map(policy_name, in_use)]:
        yield [Reading({ENFORCEMENT: True}, ours)]
