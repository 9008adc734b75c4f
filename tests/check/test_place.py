"""`gangplan place`"""

import pytest
import yaml

from tests.check.running import run, write
from tests.compiler.placed import DEPLOYMENT, JOB, KAI, RACK, SPINE, VOLCANO, spec_of, volcano_job

NOTES = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "notes"}, "data": {"b": "1.10", "a": "no"}}
SEGMENTS = ("--required=spine", "--group=worker=rack", "--segment=worker=3")


def named(manifest, **metadata):
    return manifest | {"metadata": metadata or {"name": "a", "namespace": "default"}}


def save_spec(spec):
    write({"spec.yaml": yaml.safe_dump({"apiVersion": "gangplan/v1", **spec})})


def place(objects, *options, scheduler=VOLCANO):
    save_spec(spec_of(scheduler, None) | {"workloads": {}})
    text = objects if isinstance(objects, str) else yaml.safe_dump_all(objects, sort_keys=False)
    return run("place", "-", "--against=spec.yaml", "--queue=team", *options, input=text)


def printed(*arguments, **options):
    result = place(*arguments, **options)
    assert result.exit_code == 0, result.stderr
    return list(yaml.safe_load_all(result.stdout))


@pytest.mark.parametrize(
    ("scheduler", "manifest", "options", "entry"),
    [
        (VOLCANO, JOB, ["--priority-class=high"], {"priorityClass": "high"}),
        (KAI, DEPLOYMENT, ["--required=rack"], {"placement": RACK}),
        (
            VOLCANO,
            volcano_job(),
            SEGMENTS,
            {"placement": SPINE, "groups": {"worker": {"segment": 3, "placement": RACK}}},
        ),
    ],
)
def test_it_prints_what_workloads_would_render(scheduler, manifest, options, entry):
    objects = printed([named(manifest)], *options, scheduler=scheduler)
    save_spec(spec_of(scheduler, manifest, **entry))
    rendered = yaml.safe_load_all(run("render", "spec.yaml").stdout)

    assert objects == [each for each in rendered if each["metadata"].get("namespace") == "default"]
    assert printed(objects, *options, scheduler=scheduler) == objects


def test_other_objects_pass_through_in_their_order():
    server = named(DEPLOYMENT, name="server")
    notes, job, other = printed([NOTES, named(JOB), server], "--workload=a")

    assert (notes, other) == (NOTES, server)
    assert job["spec"]["template"]["spec"]["schedulerName"] == "volcano"


def test_a_generated_name_and_the_namespace_are_left_to_the_cluster():
    (job,) = printed([named(JOB, generateName="train-")], "--required=rack")

    assert job["metadata"].keys() == {"generateName", "annotations"}


@pytest.mark.parametrize(
    ("objects", "options", "status", "words"),
    [
        ([NOTES, named(JOB)], ["--queue=taem"], 1, "--queue names taem"),
        ([named(JOB)], ["--required=rak"], 1, "did you mean rack"),
        ([named(volcano_job())], ["--required=rack"], 1, "<stdin>:"),
        ([named(volcano_job(queue="other"))], [], 1, "but --queue needs team"),
        ([named(DEPLOYMENT, generateName="a-")], ["--required=rack"], 1, "give it a name"),
        ([named({"apiVersion": "ray.io/v1", "kind": "RayCronJob"})], [], 1, "--workload"),
        ("kind: [", [], 1, "<stdin>:"),
        ("", [], 2, "no workload"),
        ("just: words", [], 2, "not a Kubernetes object"),
        ([named(JOB)], ["--queue="], 2, "empty"),
        ([named(JOB)], ["--workload=b"], 2, "no workload b"),
        ([named(JOB)], ["--required=rack", "--topology=fabrik"], 2, "did you mean fabric"),
        ([named(volcano_job())], ["--group=wroker=rack"], 2, "did you mean worker"),
        ([named(volcano_job())], ["--segment=worker=3"], 2, "--group worker=LEVEL"),
    ],
)
def test_after_an_error_it_prints_nothing(objects, options, status, words):
    result = place(objects, *options)

    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
