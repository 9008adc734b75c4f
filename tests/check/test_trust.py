"""What upstream ships, and what gangplan renders, has no errors."""

import pytest
import yaml

from gangplan.catalogue import product
from tests.check.running import report_of, run
from tests.harness import upstream
from tests.support import SPECS, STACKS

# The chart's default, which has been the same in every supported release.
DEFAULT_TIERS = [
    [{"name": "priority"}, {"name": "gang", "enablePreemptable": False}, {"name": "conformance"}],
    [
        {"name": "overcommit"},
        {"name": "drf", "enablePreemptable": False},
        *({"name": name} for name in ("predicates", "proportion", "nodeorder", "binpack")),
    ],
]
OUR_SPECS = [*sorted(SPECS.glob("*.yaml")), *(STACKS / f"{name}.yaml" for name in ("dev", "staging", "prod"))]


def errors_in(*arguments, **options):
    report = report_of(*arguments, **options)
    assert report["inputs"]
    return [finding for finding in report["findings"] if finding["severity"] == "error"]


@pytest.mark.parametrize("version", list(map(str, product("volcano").releases)))
def test_the_default_configuration_of_volcanos_chart(version):
    conf = {"actions": "enqueue, allocate, backfill", "tiers": [{"plugins": tier} for tier in DEFAULT_TIERS]}
    assert errors_in("-", "--volcano", version, input=yaml.safe_dump(conf)) == []


@pytest.mark.parametrize("project", ["kai", "kuberay"])
def test_upstreams_samples(project):
    samples = upstream.sample_files(project)
    assert [error for sample in samples for error in errors_in(sample)] == []


@pytest.mark.parametrize("spec", OUR_SPECS, ids=lambda spec: spec.stem)
def test_rendered_objects_as_plain_manifests(spec):
    [checked] = report_of(spec)["inputs"]
    versions = [f"--{name}={used['version']}" for name, used in checked["versions"].items()]
    assert errors_in("-", *versions, input=run("render", spec).stdout) == []
