"""Taking over what is already on a cluster."""

import pytest
import yaml

import gangplan
from tests.cluster.deployments import GPU, PROGRAM, VOLCANO, holds, live_object, preview_and_up, write_spec
from tests.harness.pulumi_cli import PulumiError

pytestmark = [pytest.mark.cluster, pytest.mark.without_ray]

BEFORE = {
    "volcano": VOLCANO | {"scheduler": {"flags": {"leader-elect": False}}},
    "kai": {"version": "v0.17.0"},
    "topologies": {"fabric": {"levels": ["rack"], "scheduler": "kai"}},
    "priorityClasses": {"batch": {"value": 10}},
    "queues": {
        "ml": {"scheduler": "volcano", "deserved": {GPU: 8}},
        "vision": {"parent": "ml", "deserved": {GPU: 8}},
        "solo": {"scheduler": "volcano", "priority": 1},
    },
}
AFTER = BEFORE | {
    "volcano": VOLCANO | {"scheduler": {"replicas": 2}},
    "queues": BEFORE["queues"]
    | {
        "vision": {"parent": "ml", "deserved": {GPU: 6}},
        "speech": {"parent": "ml", "deserved": {GPU: 2}},
        "solo": {"scheduler": "volcano", "priority": 2},
    },
}


def objects_of(spec):
    return list(yaml.safe_load_all(gangplan.render(spec)))


def install(cluster, spec):
    objects = objects_of(spec)
    cluster.create_namespaces(objects)
    return {each["metadata"]["uid"] for each in (cluster.api.apply(one, manager="helm") for one in objects)}


def test_existing_and_new_objects_are_taken_over_in_one_run(cluster, program_stack):
    stack, before = program_stack(PROGRAM), install(cluster, BEFORE)
    write_spec(stack, adopt=True, **AFTER)

    preview_and_up(stack)
    wanted = objects_of(AFTER | {"adopt": True})
    assert [each for each in wanted if not holds(live_object(cluster, each), each)] == []
    assert before < {live_object(cluster, each)["metadata"]["uid"] for each in wanted}
    assert stack.preview().steps == []
    assert stack.up("--refresh").steps == []

    write_spec(stack, **AFTER)
    preview_and_up(stack)
    assert before < {live_object(cluster, each)["metadata"]["uid"] for each in wanted}

    # The former manager still has a share in `reclaimable`, which must not make this a conflict.
    edited = AFTER | {"queues": AFTER["queues"] | {"solo": {"scheduler": "volcano", "reclaimable": False}}}
    write_spec(stack, **edited | {"volcano": VOLCANO | {"scheduler": {"replicas": 3}}})
    assert stack.up().changes == {"update": 2}

    stack.destroy()
    assert [each for each in wanted if live_object(cluster, each)] == []


def test_without_adopt_a_clash_with_the_chart_is_an_error(cluster, program_stack):
    stack = program_stack(PROGRAM)
    install(cluster, BEFORE)
    write_spec(stack, **AFTER)

    with pytest.raises(PulumiError, match=r"conflict|already exists"):
        stack.up()
    assert cluster.api.get("apps/v1", "Deployment", "volcano-scheduler", "volcano-system")["spec"]["replicas"] == 1
