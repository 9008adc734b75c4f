"""Takes a spec to a testbed as a user would: render, apply, and follow what the findings say."""

import json
import re

import yaml

from gangplan.findings import has_errors
from gangplan.kube.quantity import format_resources
from gangplan.plan import plan_value
from tests.harness import programs
from tests.harness.stand_ins import fake_node
from tests.harness.waiting import wait_until
from tests.support import SPECS

WORKLOAD_KINDS = ("PodGroup", "RayCluster", "RayJob")


def example(name):
    return yaml.safe_load((SPECS / f"{name}.yaml").read_text())


def plan_on(release, spec):
    return plan_value(spec | {"volcano": spec["volcano"] | {"version": release.version}})


def rendered(plan):
    """Even where gangplan finds an error, so that a test can show that it is one."""
    return [yaml.safe_load(each.text) for each in plan.compiled.emitted]


def fake_nodes(nodes):
    return [fake_node(node.name, dict(node.labels), format_resources(node.allocatable)) for node in nodes]


def controller_flags(findings):
    """What the `kubectl patch` in a finding's fix adds to the arguments of Volcano's controller."""
    fixes = [finding.fix for finding in findings if finding.rule == "plain-pods-need-controller"]
    return [operation["value"] for fix in fixes for operation in json.loads(re.search("-p '(.*)'", fix)[1])]


def prepare(testbed, spec):
    """Starts the programs that the spec counts on, and applies what it renders except the workloads."""
    plan = plan_on(testbed.volcano, spec) if "volcano" in spec else plan_value(spec)
    testbed.apply(fake_nodes(node for node in plan.cluster.nodes if node.exists))
    if plan.spec.kuberay:
        testbed.start(programs.kuberay_operator(testbed.cluster, plan.spec.kuberay.batch_scheduler))
    if plan.spec.kai:
        testbed.start_kai()
    testbed.apply(obj for obj in rendered(plan) if obj["kind"] not in WORKLOAD_KINDS)
    if plan.spec.volcano:
        testbed.start(programs.volcano_controller(testbed.cluster, testbed.volcano, controller_flags(plan.findings)))
        testbed.wait_until_queues_open()
        _wait_for_routing(testbed, plan)
        testbed.settle()  # the schedulers have seen the queues and the HyperNodes
    return plan


def workloads_of(plan):
    return [obj for obj in rendered(plan) if obj["kind"] in WORKLOAD_KINDS]


def deploy(testbed, spec):
    plan = prepare(testbed, spec)
    assert not has_errors(plan.findings)
    testbed.apply(workloads_of(plan))


def _wait_for_routing(testbed, plan):
    def is_routed(queue):
        metadata = {"name": "probe", "labels": {"volcano.sh/queue-name": queue}}
        spec = {"schedulerName": "volcano", "containers": [{"name": "main", "image": "none"}]}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
        return testbed.api.apply(pod, dry_run=True)["spec"]["schedulerName"] != "volcano"

    if plan.spec.volcano.routing == "admissionPolicy":
        queues = [name for name, queue in plan.spec.queues.items() if queue.policy]
        wait_until(lambda: all(map(is_routed, queues)), "the admission policies are in force")
