"""The resources and options that the components register. tests/cluster shows that they work."""

import subprocess
import sys

import pulumi
import pytest

import gangplan
from gangplan.deploy.hooks import passing_refusal_by
from tests.compiler.placed import JOB
from tests.components.mocks import run
from tests.support import STACK_NAMES, STACKS
from tests.workloads.kuberay.objects import ray_cluster

VOLCANO = {"version": "v1.15.1"}


def scheduling(**spec):
    return lambda: gangplan.Scheduling("main", {"spec": spec})


def test_a_queue_in_a_tree_is_created_after_its_parent_but_changed_independently():
    resources = run(scheduling(volcano=VOLCANO, queues={"ml": {}, "vision": {"parent": "ml"}, "solo": {}}))

    assert {name: each.after for name, each in resources.items()} == {
        "Queue main/ml": set(),
        "QueuePatch main/ml": {"Queue main/ml"},
        "Queue main/solo": set(),
        "Queue main/vision": {"Queue main/ml"},
        "QueuePatch main/vision": {"Queue main/vision"},
    }
    assert "spec" in resources["Queue main/vision"].options.ignore_changes
    assert resources["QueuePatch main/vision"].options.retain_on_delete
    assert resources["QueuePatch main/vision"].inputs["spec"] == resources["Queue main/vision"].inputs["spec"]


def test_ray_waits_for_all_that_it_uses_and_protect_spares_it():
    resources = run(lambda: gangplan.Scheduling("main", {"spec_file": STACKS / "prod.yaml"}))

    assert resources["RayCluster main/default/chat"].after == {"PodGroup main/default/ray-chat-pg"}
    assert resources["PodGroup main/default/ray-chat-pg"].after == {
        "PriorityClass main/online",
        "Queue main/inference",
        "MutatingAdmissionPolicyBinding main/volcano-route-serving",
    }
    unprotected = {name.split()[0] for name, each in resources.items() if not each.options.protect}
    assert unprotected == {"ConfigMapPatch", "QueuePatch", "PodGroup", "RayCluster"}


def test_an_entry_that_moves_to_workloads_keeps_its_resources():
    installed, entries = {"volcano": VOLCANO, "kuberay": {"version": "v1.7.0"}}, {"r": {"manifest": ray_cluster()}}
    before, after = (run(scheduling(**installed, **{section: entries})) for section in ("ray", "workloads"))

    assert len(before) == 2
    assert {name: each.inputs for name, each in after.items()} == {name: each.inputs for name, each in before.items()}


@pytest.mark.parametrize("choice", ["fail", "replace"])
def test_the_provider_replaces_a_placed_job_only_when_asked_to(choice):
    arguments = {"volcano": VOLCANO, "manifest": JOB, "queue": "team", "on_immutable_change": choice}
    (job,) = run(lambda: gangplan.Workload("w", arguments)).values()

    assert job.inputs["spec"]["template"]["metadata"]["annotations"] == {"scheduling.volcano.sh/queue-name": "team"}
    assert ("spec.template" in job.options.ignore_changes) == (choice == "fail")
    assert bool(job.options.replace_on_changes) == (choice == "replace")


def test_two_instances_do_not_collide():
    def program():
        gangplan.Queue("a", {"volcano": VOLCANO, "name": "b-c"})
        gangplan.Queue("a-b", {"volcano": VOLCANO, "name": "c"})

    assert set(run(program)) == {"Queue a/b-c", "QueuePatch a/b-c", "Queue a-b/c", "QueuePatch a-b/c"}


def test_an_output_is_compiled_with_its_real_value():
    def program():
        manifest = ray_cluster(image=pulumi.Output.from_input("ray: {{built}}"))
        queue = gangplan.Queue("ml", {"kai": {"version": "v0.17.0"}, "deserved": {"cpu": 2.0}})
        installed = {"kai": {"version": "v0.17.0"}, "kuberay": {"version": "v1.7.0"}}
        gangplan.RayWorkload("r", {**installed, "manifest": manifest, "queue": queue.name})

    ray = run(program)["RayCluster r/default/r"].inputs

    assert ray["metadata"]["labels"] == {"kai.scheduler/queue": "ml"}
    assert ray["spec"]["headGroupSpec"]["template"]["spec"]["containers"][0]["image"] == "ray: {{built}}"


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (lambda: gangplan.Scheduling("s", {}), "either spec_file"),
        (lambda: gangplan.Scheduling("s", {"spec_file": "absent.yaml"}), "cannot read absent.yaml"),
        (lambda: gangplan.Queue("q", {"volcano": VOLCANO, "limits": {}}), "did you mean limit?"),
        (lambda: gangplan.Queue("q", {}), "add volcano or kai"),
        (lambda: gangplan.Queue("q", {"volcano": VOLCANO, "weight": pulumi.Output.from_input(1)}), "plain value"),
        (lambda: gangplan.Queue("q", {"volcano": VOLCANO, "name": pulumi.Output.from_input("q")}), "plain string"),
        (lambda: gangplan.SchedulingPolicy("p", {"volcano": VOLCANO}), "add tiers"),
        (lambda: gangplan.VolcanoScheduler("v", {"volcano": VOLCANO, "policy": {"actions": ["alocate"]}}), "allocate"),
    ],
)
def test_a_mistake_stops_the_program_with_a_plain_message(program, words):
    with pytest.raises(pulumi.RunError) as failure:
        run(program)
    assert words in str(failure.value)


@pytest.mark.parametrize(
    ("refusal", "passes"),
    [
        (
            "parent queue ml validation failed: sum of children's deserved (20) exceeds parent's deserved limit (16)",
            True,
        ),
        ("queue ml capability[cpu]=8 is smaller than its descendants' max capability=16", True),
        ("queue a capability[cpu]=16 exceeds its ancestor's capability=8", True),
        ("failed to get parent queue of queue a: not found", True),
        ("can only submit PodGroup to queue with state `Open`, queue `a` status is ``. ", True),
        ("deserved[cpu]=1 must be >= guarantee[cpu]=2", False),
        ("queue ml cannot be the parent queue of queue a because it has allocated Pods: 2", False),
    ],
)
def test_only_a_refusal_that_depends_on_other_objects_is_retried(refusal, passes):
    error = f'admission webhook "validatequeue.volcano.sh" denied the request: {refusal}'
    assert bool(passing_refusal_by(error)) == passes


def test_the_command_line_never_imports_pulumi():
    command = [sys.executable, "-X", "importtime", "-m", "gangplan", "render", str(STACKS / "prod.yaml")]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "jinja2" in imports
    assert "pulumi" not in imports


def nulls_in(value, path=()):
    if value is None:
        yield path
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from nulls_in(item, (*path, key))


@pytest.mark.parametrize("preview", [True, False], ids=["preview", "update"])
@pytest.mark.parametrize("adopt", [True, False], ids=["adopted", "created"])
@pytest.mark.parametrize("stack", STACK_NAMES)
def test_no_null_reaches_the_provider(stack, adopt, preview):
    metadata = {"name": "notes", "namespace": "default", "labels": None, "annotations": None}
    notes = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"a": "b", "c": None}}
    program = scheduling(extends=str(STACKS / f"{stack}.yaml"), adopt=adopt, extraObjects={"notes": notes})
    resources = run(program, preview=preview)

    assert resources["ConfigMap main/default/notes"].sent["data"] == {"a": "b"}
    assert [(name, path) for name, each in resources.items() for path in nulls_in(each.sent)] == []


def test_a_topology_takes_node_types_and_ranges():
    args = {"volcano": VOLCANO, "levels": ["rack"], "node_types": {"t": {"labels": {"os": "linux"}}}}
    resources = run(
        lambda: gangplan.Topology("net", args | {"nodes": {"p": {"type": "t", "each": {"rack": "r{1..2}"}}}})
    )

    assert resources.keys() == {"HyperNode net/net-r1", "HyperNode net/net-r2"}
