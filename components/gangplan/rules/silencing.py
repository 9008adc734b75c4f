"""Requests to silence a rule that silence nothing."""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from gangplan.catalogue.loading import PRODUCTS
from gangplan.catalogue.sections import manifest_paths
from gangplan.findings import Finding, Severity
from gangplan.kube.field import Field, Resource
from gangplan.kube.keys import IGNORE_PREFIX
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.rules import unknown_rule
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.source.tree import dotted
from gangplan.view.cluster import Cluster


@rule(
    "invalid-ignore",
    Severity.WARNING,
    summary="A request to silence a rule names no rule, or gives no reason.",
    reason="Such a request silences nothing. The reason tells the next reader why the rule does not apply.",
    sources=[],
)
def invalid_ignore(cluster: Cluster) -> Findings:
    if cluster.submitted_to or not cluster.from_spec:  # check_spec_ignores reads a spec's, where they are written
        for resource in cluster.resources:
            yield from _findings(resource.annotations, IGNORE_PREFIX)


def check_spec_ignores(tree: Mapping[str, Any]) -> list[Finding]:
    """The findings about a spec's `ignore` maps and in its objects' annotations. `tree` is the spec, with its bases."""
    spec = Resource(tree)
    if spec["ignore"][invalid_ignore.rule.id]:
        return []
    return [
        invalid_ignore.rule.finding(finding.message, finding.fix, finding.at.position, dotted(finding.at.path))
        for holder in _holders(spec)
        if holder.has_any("ignore", "annotations")
        for finding in (*_findings(holder["ignore"], ""), *_findings(holder["annotations"], IGNORE_PREFIX))
    ]


def _holders(spec: Field) -> Iterator[Field]:
    yield from (spec, *(spec[name] for name in PRODUCTS))
    for section in ("policies", "priorityClasses", "queues", "topologies", *WORKLOAD_SECTIONS):
        yield from spec[section].entries().values()
    yield from (reduce(getitem, path, spec)["metadata"] for path in manifest_paths(spec.raw))


def _findings(requests: Field, prefix: str) -> Findings:
    for key, reason in requests.entries().items():
        if not key.startswith(prefix):
            continue
        rule_id = key.removeprefix(prefix)
        if words := unknown_rule(rule_id):
            yield FindingAt(reason, *words)
        elif prefix and not reason.text.strip():  # in an `ignore` map, the spec's model refuses this
            yield FindingAt(
                reason, f"{rule_id} is not silenced, because no reason is given", "say why it does not apply"
            )
