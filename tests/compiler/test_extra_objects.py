"""What is passed through comes out as it went in, but for text where a well-known kind asks for it."""

import pytest
import yaml
from hypothesis import given, settings

from gangplan.source.writer import dump
from tests.strategies import unknown_objects
from tests.support import objects_of, plan_of

SPEC = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"


def passed_through(manifest):
    [body] = objects_of(plan_of(f"{SPEC}extraObjects:\n  it: {manifest}")).values()
    return body


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(unknown_objects)
def test_any_object_of_an_unknown_kind_renders_back_equal(body):
    [rendered] = objects_of(plan_of(SPEC + dump({"extraObjects": {"it": body}}))).values()
    assert dump(rendered, sort_keys=True) == dump(body, sort_keys=True)  # as text, since 1 == 1.0 == True


@pytest.mark.parametrize(
    ("head", "spec"),
    [
        ("autoscaling/v2, kind: HorizontalPodAutoscaler", "{behavior: {scaleUp: {policies: [{value: 4}]}}}"),
        ("apps/v1, kind: Deployment", "{strategy: {type: Recreate, rollingUpdate: null}, selector: {}}"),
        ("v1, kind: Pod", "{containers: [{restartPolicyRules: [{exitCodes: {values: [42]}}]}]}"),
        ("ray.io/v1, kind: RayCluster", "{ofAFork: {value: 4, shardId: 2, labels: {a: true}}}"),
        ("example.com/v1, kind: Pod", "{containers: [{env: [{name: A, value: 4}]}]}"),
    ],
)
def test_the_name_of_a_key_does_not_make_it_text(head, spec):
    assert passed_through(f"{{apiVersion: {head}, spec: {spec}}}")["spec"] == yaml.safe_load(spec)


@pytest.mark.parametrize(
    ("head", "rest"),
    [
        ("example.com/v1, kind: Widget", "metadata: {name: it, labels: {zone: '08'}, annotations: {a: 'yes'}}"),
        ("v1, kind: ConfigMap", "data: {version: '1.10', debug: 'true'}"),
        ("v1, kind: Pod", "spec: {containers: [{args: ['1'], resources: {limits: {cpu: '0.5', memory: 8}}}]}"),
        ("apps/v1, kind: DaemonSet", "spec: {template: {spec: {initContainers: [{env: [{value: '4'}]}]}}}"),
        ("batch/v1, kind: CronJob", "spec: {jobTemplate: {spec: {template: {spec: {nodeSelector: {a: '1'}}}}}}"),
        ("ray.io/v1, kind: RayJob", "spec: {rayClusterSpec: {headGroupSpec: {rayStartParams: {num-cpus: '0'}}}}"),
        ("scheduling.volcano.sh/v1beta1, kind: PodGroup", "spec: {queue: '08', minResources: {cpu: '0.5'}}"),
        ("scheduling.k8s.io/v1, kind: PriorityClass", "description: '1.10'"),
    ],
)
def test_what_a_known_schema_wants_as_text_needs_no_quotes(head, rest):
    unquoted = rest.replace("'", "")
    expected = yaml.safe_load(f"{{metadata: {{name: it}}, apiVersion: {head}}}") | yaml.safe_load(rest)
    assert passed_through(f"{{apiVersion: {head}, {unquoted}}}") == expected


def test_what_a_server_added_is_left_out():
    body = passed_through("{apiVersion: example.com/v1, kind: Widget, metadata: {uid: u}, status: {ready: true}}")
    assert body == {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "it"}}
