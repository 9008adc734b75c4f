"""A kind that the spec declares is judged as plain pods are."""

import pytest
import yaml

from gangplan.inputs import Settings, load
from gangplan.view.workloads import workloads
from tests.check.running import places_of, report_of, run, unchecked_in, write
from tests.check.test_against import SPECS, judged, pod

KINDS = """\
kinds:
  Sweep:
    apiGroup: example.com
    roles:
      driver: {template: spec.driver}
      trial: {template: spec.trials.*.template, count: spec.trials.*.replicas}
"""


def template(scheduler, **job):
    whole = yaml.safe_load(pod(scheduler, **job))
    return {"metadata": {key: whole["metadata"][key] for key in ("labels", "annotations")}, "spec": whole["spec"]}


def sweep(**spec):
    return yaml.dump({"apiVersion": "example.com/v1", "kind": "Sweep", "metadata": {"name": "lr"}, "spec": spec})


@pytest.mark.parametrize("scheduler", SPECS)
@pytest.mark.parametrize("job", [{}, {"queue": "physics"}, {"priority": "whenever"}, {"gpus": 5}, {"gpus": 9}])
def test_it_fares_as_its_pod_would(scheduler, job):
    spec, trials = SPECS[scheduler] + KINDS, [{"replicas": 3, "template": template(scheduler, **job)}]
    assert judged(spec, sweep(trials=trials)) == judged(spec, pod(scheduler, **job))
    assert unchecked_in("-", "--against=spec.yaml", input=sweep(trials=trials)) == {}


@pytest.mark.parametrize("as_a_map", [False, True])
def test_each_item_is_a_role_with_its_own_count(as_a_map):
    own = template("kai")
    trials = [{"name": "a", "replicas": 3, "template": own}, {"name": "b", "template": own}]
    trials = {each["name"]: each for each in trials} if as_a_map else trials
    write(
        {
            "spec.yaml": f"{SPECS['kai']}{KINDS}extraObjects: {{lr: lr.yaml}}",
            "lr.yaml": sweep(driver=own, trials=trials),
        }
    )
    [workload] = workloads(load(["spec.yaml"], Settings()).only().cluster)
    assert {role.name: role.count for role in workload.roles} == {"driver": 1, "trial-a": 3, "trial-b": 1}


@pytest.mark.parametrize("scheduler", SPECS)
def test_a_later_role_that_fits_no_node_is_found(scheduler):
    job = sweep(driver=template(scheduler), trials=[{"template": template(scheduler, gpus=9)}])
    rules, verdict = judged(SPECS[scheduler] + KINDS, job)
    assert rules
    assert verdict == "never"


def test_an_object_without_the_declared_templates_is_not_vouched_for():
    write({"spec.yaml": SPECS["kai"] + KINDS})
    report = report_of("-", "--against=spec.yaml", input=sweep(drivers=template("kai")))
    assert ([each["kind"] for each in report["unchecked"]], report["inputs"][0]["checked"]) == (["Sweep"], {})


def test_a_placeholder_is_not_taken_for_a_name():
    write({"spec.yaml": SPECS["kai"] + KINDS})
    assert places_of("-", "--against=spec.yaml", input=sweep(driver=template("kai", queue="'${QUEUE}'"))) == []


@pytest.mark.parametrize(
    ("right", "wrong", "rule"),
    [
        ("spec.driver", "'spec.driver[0]'", "invalid-value"),
        ("spec.trials.*.replicas", "spec.others.*.replicas", "invalid-value"),
        ("example.com", "example.com/v1", "invalid-value"),
        ("Sweep", "sweeps", "invalid-value"),
        ("Sweep:\n    apiGroup: example.com", "RayJob:\n    apiGroup: ray.io", "conflicting-settings"),
    ],
)
def test_a_wrong_declaration_is_one_error(right, wrong, rule):
    assert [each for each, _, _ in places_of("-", input=SPECS["kai"] + KINDS.replace(right, wrong))] == [rule]


def test_a_comparison_shows_a_new_declaration():
    write({"old.yaml": SPECS["kai"], "new.yaml": SPECS["kai"] + KINDS})
    assert "Sweep" in run("diff", "old.yaml", "new.yaml").stdout
