"""A Helm chart. The objects are files that Helm copies, and not templates, so that users' text stays text."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from gangplan.compiler import Manifest, Owner
from gangplan.findings import Finding, InputError, in_reading_order, listing
from gangplan.kube.names import to_dns_label
from gangplan.plan import Plan
from gangplan.source.writer import dump
from gangplan.spec import Spec
from gangplan.spec.rules import MANUAL_STEP
from gangplan.targets.helm_batches import Batch, batches_of
from gangplan.targets.lifecycle import steps_of
from gangplan.targets.limits import oversized_release

SIGNATURE = "Written by gangplan render. Edit the spec instead: the next run replaces this file."
"""In the first line of every file, which is how a later run knows that the folder is ours."""
OBJECT_FILES = "objects/*-*[0-9].yaml"
"""The files whose names differ from run to run."""

_HEADER = f"# {SIGNATURE}\n"
# The empty List is for `helm lint`. It looks at a template's first document, and takes a keep policy on an item for an
# error even when the List has one too.
_TEMPLATE_START = f"""\
{{{{- /* {SIGNATURE} */ -}}}}
apiVersion: v1
kind: List
metadata:
  name: start
items: []
"""
_BARRIER = """\
---
# Helm creates the queues above before this object, and so before their children below.
apiVersion: v1
kind: List
metadata:
  name: barrier
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: "{{ .Release.Name }}-barrier-%d"
    namespace: "{{ .Release.Namespace }}"
"""


def render_chart(plan: Plan, environ: Mapping[str, str], spec_name: str) -> dict[str, str]:
    files = chart_files(plan.release(environ).emitted, plan.spec, spec_name)
    if errors := list(oversized_release(files)):
        raise InputError(in_reading_order([*plan.findings, *errors]))
    return files


def chart_files(manifests: Sequence[Manifest], spec: Spec, spec_name: str) -> dict[str, str]:
    """The text of each file, by its path in the chart."""
    files = _object_files(batches_of(steps_of(manifests, protect=spec.protect)))
    digest = hashlib.sha256("".join(files.values()).encode()).hexdigest()[:12]
    chart = {
        "apiVersion": "v2",
        "name": to_dns_label(f"scheduling-{spec_name}"),
        "description": "Scheduling configuration, rendered by gangplan",
        "version": f"0.1.0+{digest}",  # Flux upgrades a release only when its chart's version changes
    }
    return files | {"Chart.yaml": _HEADER + dump(chart), "values.yaml": _HEADER}


def ownership_notes(manifests: Sequence[Manifest], spec: Spec) -> list[Finding]:
    """Helm cannot patch: it owns an object or leaves it alone. A chart cannot ask to take one over."""
    built_in = [str(manifest.id) for manifest in manifests if manifest.owner is Owner.UPSTREAM]
    if MANUAL_STEP.id in spec.ignore or not (built_in or spec.adopt):
        return []
    existing = "objects that already exist" if spec.adopt else f"the scheduler's own {listing(built_in)}"
    fix = "pass --take-ownership to helm install or upgrade, and on Helm 4 also --force-conflicts"
    return [MANUAL_STEP.finding(f"Helm refuses to change {existing} unless it is told to", fix, None, "chart")]


def _object_files(batches: Iterable[Batch]) -> dict[str, str]:
    files, template, barriers = {}, _TEMPLATE_START, count(1)
    numbers: Counter[str] = Counter()
    for batch in batches:
        numbers[section := batch.sort.section] += 1
        path = f"objects/{section}-{numbers[section]}.yaml"
        files[path] = _HEADER + batch.as_yaml()
        if batch.needs_barrier:
            template += _BARRIER % next(barriers)
        template += f'---\n{{{{ .Files.Get "{path}" }}}}\n'
    return files | {"templates/objects.yaml": template}
