"""What the cluster runs: the spec's sections for schedulers and operators."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from pydantic.alias_generators import to_snake

from gangplan.catalogue import Product, product
from gangplan.catalogue.loading import OPERATORS, PRODUCTS, section_path, version_option
from gangplan.findings import Finding, UnusableInputError
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.importer.workload_kind import WorkloadImporter
from gangplan.inputs import Input
from gangplan.inputs.model import Certainty
from gangplan.rules.importing import ASSUMED_SETTING
from gangplan.source.tree import KeyPath, dotted, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


def schedulers_in(given: Input, stated: Sequence[str]) -> list[str]:
    """The schedulers that the objects are for, or else those that the user named, or else those in the files."""
    schedulers = SchedulerImporter.registered()
    used = {workload.scheduler for workload in workloads(given.cluster)}
    used |= {name for name, each in schedulers.items() if each.is_in(given.cluster)}
    mentioned = [name for name in schedulers if any(each.release.product is product(name) for each in given.versions)]
    for candidates in (used, stated, mentioned):
        if found := [name for name in schedulers if name in candidates]:
            return found
    options = " or ".join(f"--{name}" for name in schedulers)
    raise UnusableInputError(f"the input does not show which scheduler it is for; say so with {options}")


def gang_schedulers(cluster: Cluster) -> dict[str, str]:
    """Each operator's setting: the one that is known, or else the likely one."""
    likely = {name: kind.likely_gang_scheduler(cluster) for name, kind in WorkloadImporter.registered().items()}
    return {name: setting for name, setting in {**likely, **cluster.gang_schedulers}.items() if setting}


def operators_in(given: Input, stated: Sequence[str]) -> list[str]:
    """The operators that the user named, and those of a known version that have no gang scheduler to guess."""
    known = _with_exact_version(given)
    shown = (name for name in OPERATORS if product(name) in known and not product(name).gang_scheduler)
    return [*shown, *(name for name in stated if name in OPERATORS)]


def fixed_entries(cluster: Cluster, in_use: Collection[str], operators: Sequence[str]) -> Iterator[tuple[KeyPath, Any]]:
    for name in (*in_use, *cluster.gang_schedulers, *operators):
        yield (*section_path(name), "version"), str(cluster.releases[name].version)
    for name in in_use:
        section = SchedulerImporter.registered()[name].section(cluster)
        yield from (((name, key), value) for key, value in section.items())
    for name, value in cluster.gang_schedulers.items():
        if (setting := product(name).gang_scheduler) and value != "none":
            yield (*section_path(name), setting.key), value


def assumptions(given: Input, spec: Mapping[str, Any], stated: Sequence[str]) -> Iterator[Finding]:
    """`stated` are the products whose version the user gave."""
    known = _with_exact_version(given)
    for name in PRODUCTS:
        if not (section := value_at(spec, path := section_path(name))):
            continue
        upstream, version = product(name), section["version"]
        if name not in stated and upstream not in known:
            message = f"the input shows no supported version of {upstream.name}, so the spec says {version}"
            option = version_option(name)
            fix = f"import again with {option} and the version that runs, since what is in effect differs by version"
            yield ASSUMED_SETTING.finding(message, fix, None, dotted((*path, "version")))
        if (setting := upstream.gang_scheduler) and name not in given.cluster.gang_schedulers:
            words, value = to_snake(setting.key).replace("_", " "), section.get(setting.key, "none")
            message = (
                f"the input does not show the {upstream.name} operator's {words}, so the spec takes it to be {value}"
            )
            fix = f"if it is another, import again with {setting.option}"
            yield ASSUMED_SETTING.finding(message, fix, None, dotted((*path, setting.key)))


def _with_exact_version(given: Input) -> set[Product]:
    return {used.release.product for used in given.versions if used.certainty is Certainty.EXACT}
