"""Edits that the API server or the provider would get wrong without help."""

import json

import pytest

from tests.cluster.deployments import PROGRAM, VOLCANO, live_queues, preview_and_up, write_spec
from tests.harness.pulumi_cli import PulumiError, Stack
from tests.harness.pulumi_projects import write_program
from tests.workloads.kuberay.objects import ray_cluster

pytestmark = pytest.mark.cluster

KAI = {"kai": {"version": "v0.17.0"}, "kuberay": {"version": "v1.7.0"}}
CONFIG_MAP = ("v1", "ConfigMap", "volcano-scheduler-configmap", "volcano-system")
DEPLOYMENT = ("apps/v1", "Deployment", "volcano-scheduler", "volcano-system")
JOB = ("batch/v1", "Job", "trainer")
RAY = ("ray.io/v1", "RayCluster", "trainer")


@pytest.fixture
def stack(cluster, program_stack):
    cluster.create_namespaces([{"metadata": {"namespace": "volcano-system"}}])
    return program_stack(PROGRAM)


def uid(cluster, *identity):
    return cluster.api.get(*identity)["metadata"]["uid"]


@pytest.mark.without_ray
def test_a_new_weight_updates_the_config_map_in_place_and_rolls_the_scheduler(cluster, stack):
    uids = set()
    for generation, (weight, flags) in enumerate([(3, ()), (4, ()), (5, ("--refresh",))], start=1):
        policy = {"plugins": {"binpack": {"arguments": {"binpack.weight": weight}}}}
        write_spec(stack, volcano=VOLCANO, policies={"default": policy})

        assert set(stack.up(*flags).changes) <= {"create", "update"}
        assert f"binpack.weight: {weight}" in cluster.api.get(*CONFIG_MAP)["data"]["volcano-scheduler.conf"]
        assert cluster.api.get(*DEPLOYMENT)["metadata"]["annotations"]["deployment.kubernetes.io/revision"] == str(
            generation
        )
        uids.add(uid(cluster, *CONFIG_MAP))
    assert len(uids) == 1


@pytest.mark.without_ray
def test_a_password_reaches_the_cluster_but_not_the_state_or_the_log(cluster, stack):
    stack.env["ES_PASSWORD"] = "hunter2: {{x}}"
    metrics = {"type": "elasticsearch", "address": "http://es", "elasticsearch.password": {"fromEnv": "ES_PASSWORD"}}
    write_spec(stack, volcano=VOLCANO, policies={"default": {"metrics": metrics}})

    printed = stack.up("--diff").output + stack.up("--refresh", "--diff").output

    assert "'hunter2: {{x}}'" in cluster.api.get(*CONFIG_MAP)["data"]["volcano-scheduler.conf"]
    assert "hunter2" not in printed + json.dumps(stack.resources())


def test_new_levels_and_values_replace_their_objects_and_leave_ray_running(cluster, stack):
    def spec(levels, value):
        placement = {"topology": "fabric", "required": "rack"}
        return KAI | {
            "topologies": {"fabric": {"levels": levels}},
            "priorityClasses": {"batch": {"value": value}},
            "ray": {"trainer": {"manifest": ray_cluster(), "priorityClass": "batch", "placement": placement}},
        }

    write_spec(stack, **spec(["rack"], 10))
    stack.up()
    ray = uid(cluster, *RAY)
    write_spec(stack, **spec(["zone", "rack"], 20))

    assert preview_and_up(stack).changes == {"replace": 2}
    levels = cluster.api.get("kai.scheduler/v1alpha1", "Topology", "fabric")["spec"]["levels"]
    assert levels == [{"nodeLabel": "zone"}, {"nodeLabel": "rack"}]
    assert cluster.api.get("scheduling.k8s.io/v1", "PriorityClass", "batch")["value"] == 20
    assert uid(cluster, *RAY) == ray


@pytest.mark.without_ray
def test_an_alias_is_edited_in_place_even_under_protect_and_a_new_last_level_is_not(cluster, stack):
    def deploy(version, levels, **settings):
        write_spec(stack, kai={"version": version}, topologies={"fabric": {"levels": levels}}, **settings)
        return preview_and_up(stack).changes

    topology, rack = ("kai.scheduler/v1alpha1", "Topology", "fabric"), {"name": "rack", "label": "example.com/rack"}
    deploy("v0.16.8", [rack], protect=True)
    first = uid(cluster, *topology)

    assert deploy("v0.17.0", [rack], protect=True) == {"update": 1}
    assert deploy("v0.17.0", [rack | {"name": "row"}]) == {"update": 1}
    assert cluster.api.get(*topology)["spec"]["levels"] == [{"nodeLabel": "example.com/rack", "alias": "row"}]
    assert uid(cluster, *topology) == first
    assert deploy("v0.17.0", [rack, "kubernetes.io/hostname"]) == {"replace": 1}


def test_an_edit_that_ray_would_ignore_fails_or_replaces(cluster, stack):
    def deploy(manifest, **settings):
        write_spec(stack, **KAI, ray={"trainer": {"manifest": manifest, **settings}})

    deploy(ray_cluster(replicas=2))
    stack.up()
    first = uid(cluster, *RAY)
    deploy(ray_cluster(replicas=3))
    assert stack.up("--refresh").changes == {"update": 1}

    deploy(ray_cluster(replicas=3, image="ray:next"))
    for run in (stack.preview, stack.up):
        with pytest.raises(PulumiError, match=r"would ignore the change to spec\.headGroupSpec.*image"):
            run()
    assert "ray:next" not in json.dumps(cluster.api.get(*RAY))

    deploy(ray_cluster(replicas=3, image="ray:next"), onImmutableChange="replace")
    assert stack.up().changes == {"replace": 1}
    assert uid(cluster, *RAY) != first


def test_an_edit_that_a_running_job_would_refuse_fails_or_replaces(cluster, stack):
    def deploy(image, retries=2, **settings):
        pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": image}]}
        job = {"apiVersion": "batch/v1", "kind": "Job", "spec": {"backoffLimit": retries, "template": {"spec": pod}}}
        write_spec(stack, **KAI, workloads={"trainer": {"manifest": job, **settings}})

    deploy("trainer:1")
    stack.up()
    first = uid(cluster, *JOB)
    deploy("trainer:1", retries=3)
    assert stack.up().changes == {"update": 1}

    deploy("trainer:2", retries=3)
    with pytest.raises(PulumiError, match="would ignore or refuse the change"):
        stack.up()
    assert uid(cluster, *JOB) == first

    deploy("trainer:2", retries=3, onImmutableChange="replace")
    assert stack.up().changes == {"replace": 1}
    assert "trainer:2" in json.dumps(cluster.api.get(*JOB))


def test_the_autoscalers_replicas_are_left_alone(cluster, stack):
    def deploy(groups, most):
        manifest = ray_cluster(groups=groups, replicas=1, minReplicas=1, maxReplicas=most)
        manifest["spec"]["enableInTreeAutoscaling"] = True
        write_spec(stack, **KAI, ray={"trainer": {"manifest": manifest}})

    def sizes():
        return [
            (group["replicas"], group["maxReplicas"]) for group in cluster.api.get(*RAY)["spec"]["workerGroupSpecs"]
        ]

    deploy(["small"], most=8)
    stack.up()
    live = cluster.api.get(*RAY)
    live["spec"]["workerGroupSpecs"][0]["replicas"] = 5
    cluster.api.patch(live, {"spec": {"workerGroupSpecs": live["spec"]["workerGroupSpecs"]}})

    assert stack.up().steps == []
    deploy(["small"], most=9)
    stack.up("--refresh")
    assert sizes() == [(5, 9)]
    deploy(["small", "large"], most=9)
    stack.up("--refresh")
    assert sizes() == [(5, 9), (1, 9)]


@pytest.mark.without_ray
def test_the_default_queue_is_patched_and_outlives_the_stack(cluster, stack):
    write_spec(stack, volcano=VOLCANO, queues={"default": {"weight": 3}})
    stack.up()
    stack.destroy()

    assert cluster.api.get("scheduling.volcano.sh/v1beta1", "Queue", "default")["spec"]["weight"] == 3


@pytest.mark.without_ray
def test_protect_stops_a_removal(cluster, stack):
    write_spec(stack, volcano=VOLCANO, protect=True, queues={"ml": {}, "vision": {"parent": "ml"}})
    stack.up()
    write_spec(stack, volcano=VOLCANO, protect=True, queues={"ml": {}})

    with pytest.raises(PulumiError, match="protect"):
        stack.up()
    assert set(live_queues(cluster)) == {"ml", "vision"}


@pytest.mark.without_ray
def test_a_bad_spec_is_reported_whole_and_nothing_is_deployed(cluster, stack):
    write_spec(stack, volcano=VOLCANO, queues={"good": {}, "lost": {"parent": "god"}, "typo": {"wieght": 2}})

    with pytest.raises(PulumiError) as failure:
        stack.up()

    assert "did you mean good?" in str(failure.value)
    assert "did you mean weight?" in str(failure.value)
    assert "Traceback" not in str(failure.value)
    assert live_queues(cluster) == {}


@pytest.mark.without_ray
def test_an_old_cli_deploys_and_says_what_it_cannot_do(cluster, tmp_path):
    project = write_program(tmp_path, PROGRAM)
    stack = Stack(project, "test", cluster.endpoint.write_kubeconfig(project / "kubeconfig", "local"), cli="pulumi-old")
    write_spec(stack, volcano=VOLCANO, queues={"ml": {}, "vision": {"parent": "ml"}})

    assert "Move quota in steps" in preview_and_up(stack).output
    assert set(live_queues(cluster)) == {"ml", "vision"}


@pytest.mark.without_ray
def test_a_shard_moves_from_extra_objects_to_a_pool_without_a_change(cluster, stack):
    kai, shard = {"version": "v0.17.0"}, {"apiVersion": "kai.scheduler/v1", "kind": "SchedulingShard"}
    raw = {"h100": shard | {"spec": {"partitionLabelValue": "h100", "kValue": 2}}}
    write_spec(stack, kai=kai, extraObjects=raw, queues={"team": {"labels": {"kai.scheduler/node-pool": "h100"}}})
    stack.up()

    write_spec(stack, kai=kai | {"pools": {"h100": {"kValue": 2}}}, queues={"team": {"pool": "h100"}})
    assert preview_and_up(stack).changes == {}
