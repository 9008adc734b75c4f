"""The objects that the API server would refuse, which the view reads only in part."""

from dataclasses import replace

from gangplan.findings import Finding, Severity, in_reading_order
from gangplan.inputs.model import Input
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.rules.engine import run_checks
from gangplan.rules.objects.fields import field_invalid, field_unknown, quantity_invalid
from gangplan.rules.objects.identity import kind_not_served


def refusals(given: Input) -> list[Finding]:
    """For a command that runs no rules, and would take a mistyped kind or value for one that is absent."""
    if given.plan:
        return []
    cluster = given.own_cluster
    written = [each for each in cluster.resources if not _was_accepted(each) and each.id not in cluster.unsettled]
    checks = (kind_not_served, field_unknown, field_invalid, quantity_invalid)
    found = run_checks(checks, replace(cluster, resources=written))
    return list(in_reading_order(each for each in found if each.severity is Severity.ERROR))


def _was_accepted(resource: Resource) -> bool:
    """A server knows better than the catalogue, and a large dump is spared the walk."""
    is_bound_pod = resource.id.group_kind == kinds.POD and resource["spec"].has_any("nodeName")
    return is_bound_pod or resource.metadata.has_any("resourceVersion")
