"""A Job's plugins and volumes, and the names that it refers to."""

import re

from gangplan.catalogue import Release
from gangplan.findings import did_you_mean
from gangplan.kube.field import Field
from gangplan.kube.names import is_subdomain
from gangplan.rules.engine import FindingAt, Findings
from gangplan.view.origins import is_from_server
from gangplan.workloads.volcano_job.rules.admission.repeats import repeats
from gangplan.workloads.volcano_job.view.jobs import named_tasks

_PLUGINS = ("env", "mpi", "pytorch", "ssh", "svc", "tensorflow")
_PLUGIN_TRAITS = {"hcclrank": "hcclrank-job-plugin", "ray": "ray-job-plugin"}
_VOLUME_KEYS = {"mountPath", "volumeClaim", "volumeClaimName"}
_LONGEST_SCHEDULER_NAME = 63


def name_findings(release: Release, spec: Field) -> Findings:
    has_patterns = release.has("job-name-patterns")
    for key in ("queue", "priorityClassName") if has_patterns else ("queue",):
        yield from _form_findings(spec[key])
    if has_patterns and len(spec["schedulerName"].text) > _LONGEST_SCHEDULER_NAME:
        message = f"has a schedulerName of more than {_LONGEST_SCHEDULER_NAME} characters"
        yield FindingAt(spec["schedulerName"], message, "give the scheduler a shorter name")


def _form_findings(name: Field) -> Findings:
    if name.text and not is_subdomain(name.text):
        message = f"has the {name.path[-1]} {name.text}, which is no DNS subdomain"
        yield FindingAt(name, message, "use only lower-case letters, digits, dashes and dots")


def tier_findings(release: Release, spec: Field) -> Findings:
    for topology in (spec["networkTopology"], *(task["partitionPolicy"]["networkTopology"] for task in spec["tasks"])):
        name = topology["highestTierName"]
        if topology["highestTierAllowed"] and name.text:
            yield FindingAt(name, "has both highestTierAllowed and highestTierName", "keep one of them")
        elif release.has("tier-name-pattern"):
            yield from _form_findings(name)


def plugin_findings(release: Release, spec: Field) -> Findings:
    known = [*_PLUGINS, *(name for name, trait in _PLUGIN_TRAITS.items() if release.has(trait))]
    for name, arguments in spec["plugins"].entries().items():
        if name not in known:
            trait = _PLUGIN_TRAITS.get(name)
            fix = f"remove it, or run {release.needs(trait)}" if trait else did_you_mean(name, known)
            yield FindingAt(arguments, f"has the plugin {name}, which {release} does not have", fix, unknown_to=release)
    if (mpi := spec["plugins"]["mpi"]) and (tasks := dict(named_tasks(spec))):
        names = _mpi_flags(mpi.texts)
        for role in ("master",) if release.has("mpi-without-worker") else ("master", "worker"):
            if (name := names.get(role, role)) not in tasks:
                message = f"has no task {name}, which the mpi plugin takes for its {role}"
                yield FindingAt(mpi, message, f"rename a task, or give the plugin --{role}= with a task's name")


def _mpi_flags(arguments: list[str]) -> dict[str, str]:
    """Go stops at the first argument that is not a flag of the plugin."""
    flags, words = {}, iter(arguments)
    while flag := re.fullmatch(r"--?(master|worker|port)(?:=(.*))?", next(words, "")):
        if (value := next(words, None) if flag[2] is None else flag[2]) is not None:
            flags[flag[1]] = value
    return flags


def volume_findings(release: Release, spec: Field) -> Findings:
    for path in repeats(volume["mountPath"] for volume in spec["volumes"]):
        yield FindingAt(path, f"has two volumes at {path.text}", "give each its own mountPath")
    for volume in spec["volumes"]:
        path, claim, name = volume["mountPath"], volume["volumeClaim"], volume["volumeClaimName"]
        if path.raw == "" or (":" in path.text and release.has("job-name-patterns")):
            yield FindingAt(path, "has a mountPath that is empty or has a colon", "write a path such as /data")
        if claim and name.text and not is_from_server(spec.resource):  # the controller names the claims it makes
            fix = "keep volumeClaimName for a claim that exists, or volumeClaim for a new one"
            yield FindingAt(name, "has a volume with both volumeClaim and volumeClaimName", fix)
        elif not claim and not name.text and volume.entries().keys() <= _VOLUME_KEYS:
            yield FindingAt(volume, "has a volume with neither volumeClaim nor volumeClaimName", "set one of them")
        yield from _form_findings(name)
