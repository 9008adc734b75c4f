"""A stack that deploys one spec, which a test edits between runs."""

import yaml

from tests.harness.stand_ins import VOLCANO_QUEUE

GPU = "nvidia.com/gpu"
VOLCANO = {"version": "v1.15.1"}
PROGRAM = """
    import pulumi
    import gangplan

    pulumi.export("values", gangplan.Scheduling("main", {"spec_file": "spec.yaml"}).chart_values)
"""


def write_spec(stack, **spec):
    (stack.project / "spec.yaml").write_text(yaml.safe_dump({"apiVersion": "gangplan/v1", **spec}))


def preview_and_up(stack, *flags):
    """As a user's `pulumi up` does: a preview that fails stops it."""
    stack.preview(*flags)
    return stack.up(*flags)


def live_queues(cluster):
    queues = cluster.api.list_objects(*VOLCANO_QUEUE)
    return {name: queue["spec"] for queue in queues if (name := queue["metadata"]["name"]) not in ("root", "default")}


def live_object(cluster, rendered):
    metadata = rendered["metadata"]
    return cluster.api.get(rendered["apiVersion"], rendered["kind"], metadata["name"], metadata.get("namespace", ""))


def holds(live, wanted):
    """Whether an object on the server has all that was rendered, beside what the server adds."""
    if isinstance(wanted, dict):
        return isinstance(live, dict) and all(holds(live.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(live, list) and len(live) == len(wanted) and all(map(holds, live, wanted))
    return live == wanted or str(live) == str(wanted)
