"""Changes to a queue tree, each in one run, against Volcano's real webhook and against its stand-in."""

import pytest

from tests.cluster.deployments import GPU, PROGRAM, VOLCANO, live_queues, preview_and_up, write_spec
from tests.harness.pulumi_cli import PulumiError
from tests.harness.queue_webhook import queue_webhook
from tests.harness.stand_ins import VOLCANO_QUEUE
from tests.harness.volcano_webhook import volcano_webhook

pytestmark = [pytest.mark.cluster, pytest.mark.without_ray]


def queue(deserved, limit=None, parent=None):
    return {"parent": parent, "deserved": {GPU: deserved}, "limit": limit and {GPU: limit}}


def as_deployed(queues):
    return {
        name: (each["parent"] or "root", str(each["deserved"][GPU]), each["limit"] and str(each["limit"][GPU]))
        for name, each in queues.items()
    }


def on_the_server(cluster):
    return {
        name: (spec["parent"], spec["deserved"][GPU], spec.get("capability", {}).get(GPU))
        for name, spec in live_queues(cluster).items()
    }


def refuse_unlimited(names):
    """Makes the server refuse any write that would leave one of these queues without its limit, even for a moment."""
    rule = {"apiGroups": ["scheduling.volcano.sh"], "apiVersions": ["*"], "operations": ["CREATE", "UPDATE"]}
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "ValidatingAdmissionPolicy",
        "metadata": {"name": "limits"},
        "spec": {
            "matchConstraints": {"resourceRules": [rule | {"resources": ["queues"]}]},
            "validations": [{"expression": f"!(object.metadata.name in {list(names)}) || has(object.spec.capability)"}],
        },
    }


LIMITS_BINDING = {
    "apiVersion": "admissionregistration.k8s.io/v1",
    "kind": "ValidatingAdmissionPolicyBinding",
    "metadata": {"name": "limits"},
    "spec": {"policyName": "limits", "validationActions": ["Deny"]},
}
START = {"ml": queue(16, 16), "vision": queue(8, 16, "ml"), "speech": queue(8, 16, "ml"), "labs": queue(8, 8)}
CHANGES = {
    "move quota between siblings": {"vision": queue(12, 16, "ml"), "speech": queue(4, 16, "ml")},
    "shrink a parent with its children": {"ml": queue(8, 8), "vision": queue(6, 8, "ml"), "speech": queue(2, 8, "ml")},
    "add a child from a sibling's share": {"vision": queue(4, 8, "ml"), "text": queue(2, 8, "ml")},
    "drop a limit": {"text": queue(2, None, "ml")},
    "move a queue, and its quota, to another parent": {
        "ml": queue(6, 8),
        "labs": queue(10, 10),
        "speech": queue(10, 10, "labs"),
    },
}


@pytest.mark.parametrize("webhook", [volcano_webhook, queue_webhook])
def test_each_change_takes_one_run_and_destroy_still_works(webhook, cluster, program_stack):
    stack, queues = program_stack(PROGRAM), {}
    cluster.api.apply(LIMITS_BINDING)
    with webhook(cluster):
        for change, edits in {"create": START, **CHANGES}.items():
            queues |= edits
            write_spec(stack, volcano=VOLCANO, queues=queues)
            cluster.api.apply(refuse_unlimited(name for name, each in queues.items() if each["limit"]))
            result = preview_and_up(stack)
            assert on_the_server(cluster) == as_deployed(queues), change
            assert set(result.changes) <= {"create", "update"}, change

        stack.up()  # Pulumi remembers a refusal that it retried, and applies that queue once more
        assert stack.up("--refresh").steps == []
        assert on_the_server(cluster) == as_deployed(queues)
        stack.destroy()
    assert live_queues(cluster) == {}


def test_a_change_that_needs_two_runs_gives_up_and_says_the_steps(cluster, program_stack):
    stack = program_stack(PROGRAM)
    with queue_webhook(cluster):
        write_spec(stack, volcano=VOLCANO, queues=START)
        stack.up()
        write_spec(stack, volcano=VOLCANO, queues={"ml": START["ml"], "vision": queue(16, 16, "ml")})

        with pytest.raises(PulumiError, match="first remove it, then raise the others"):
            stack.up()


@pytest.mark.parametrize("parent", [None, "ml"])
def test_a_limit_can_be_dropped_from_a_queue_that_a_plain_create_made(parent, cluster, program_stack):
    """From 4.29 the provider creates with a POST, so the fields start out under a manager that is not ours."""
    stack = program_stack(PROGRAM)
    write_spec(stack, volcano=VOLCANO, queues={"ml": queue(8), "vision": queue(8, 8, parent)})
    stack.up()
    live = cluster.api.get(*VOLCANO_QUEUE, "vision")
    managers = live["metadata"]["managedFields"]
    ours = next(each for each in managers if each["manager"] == "gangplan")
    creator = ours | {"manager": "pulumi-kubernetes", "operation": "Update"}
    cluster.api.patch(live, {"metadata": {"managedFields": [*managers, creator]}})

    write_spec(stack, volcano=VOLCANO, queues={"ml": queue(8), "vision": queue(6, None, parent)})
    stack.up()

    assert on_the_server(cluster)["vision"] == (parent or "root", "6", None)
