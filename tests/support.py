"""Short ways to run gangplan on text."""

from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import yaml

from gangplan.catalogue import product
from gangplan.inputs.manifests import cluster_of
from gangplan.plan import plan_parsed
from gangplan.rules import check_cluster
from gangplan.source.reader import read_text

REPOSITORY = Path(__file__).parents[1]
SPECS = REPOSITORY / "tests" / "specs"
STACKS = REPOSITORY / "stacks"
STACK_NAMES = ("dev", "staging", "prod")


def plan_of(spec):
    """The plan of a spec given as text. Positions are in `spec.yaml`, counted from the first line of text."""
    return plan_parsed(read_text(dedent(spec).lstrip("\n"), "spec.yaml"), Path("spec.yaml"))


def cluster_from(manifests, batch_scheduler=None, **versions):
    parsed = read_text(dedent(manifests).lstrip("\n"), "manifests.yaml")
    assert not parsed.findings
    releases = {name: product(name).release(version) for name, version in versions.items()}
    gang_schedulers = {"kuberay": batch_scheduler} if batch_scheduler else {}
    return replace(cluster_of(parsed.documents, releases), gang_schedulers=gang_schedulers)


def findings_of(manifests, rule=None, **settings):
    return [each for each in check_cluster(cluster_from(manifests, **settings)) if rule in (None, each.rule)]


def objects_of(plan, environ=None):
    """What `render` would print, read back by an ordinary YAML reader and keyed like `Queue/research`."""
    return {str(each.id): yaml.safe_load(each.text) for each in plan.release(environ or {}).emitted}
