from itertools import product

import pytest

from gangplan.findings import InputError, Severity
from gangplan.plan import plan_file, plan_value
from tests.compiler.helpers import GPU, arguments_of, compiled, conf_of, plugins_of, scenario
from tests.support import SPECS, STACKS, objects_of

OWNED = {"version": "v1.15.1", "scheduler": {}}
FABRIC = {"t": {"levels": ["rack"], "hyperNodes": "external"}}


def test_the_proposed_spelling_is_rendered_as_the_keys_that_work():
    plan = plan_file(SPECS / "hypernode-binpack.yaml")
    objects = objects_of(plan)

    assert plugins_of(objects)["network-topology-aware"]["arguments"] == {
        "weight": 20,
        "hypernode.binpack.cpu": 1,
        "hypernode.binpack.memory": 2,
        "hypernode.binpack.resources": GPU,
        f"hypernode.binpack.resources.{GPU}": 10,
    }
    assert [each.severity for each in plan.findings if each.rule == "proposed-spelling"] == [Severity.WARNING]
    assert "--percentage-nodes-to-find=100" in arguments_of(objects)


def test_the_derived_policy_packs_racks_by_whichever_accelerators_the_spec_names():
    nodes = {"n": {"allocatable": {"cpu": 8, "amd.com/gpu": 8, "rdma/ib": 1, "hugepages-2Mi": 0}}}
    objects = compiled(volcano=OWNED, topologies=FABRIC, nodes=nodes, queues={"q": {"limit": {"google.com/tpu": 4}}})
    plugins = plugins_of(objects)

    def weights(prefix):
        names = ["amd.com/gpu", "google.com/tpu"]
        return {f"{prefix}.resources": ", ".join(names)} | {f"{prefix}.resources.{name}": 10 for name in names}

    assert "nodeorder" not in plugins
    assert plugins["binpack"]["arguments"] == {"binpack.weight": 10, **weights("binpack")}
    assert plugins["network-topology-aware"]["arguments"] == {
        "weight": 20,
        "hypernode.binpack.cpu": 1,
        "hypernode.binpack.memory": 2,
        **weights("hypernode.binpack"),
    }
    assert "--percentage-nodes-to-find=100" in arguments_of(objects)


@pytest.mark.parametrize("version", ["v1.12.4", "v1.13.3", "v1.14.1", "v1.15.1"])
def test_a_derived_policy_draws_no_finding_on_itself(version):
    for shares, tree, topology, priorities in product([False, True], repeat=4):
        share = {GPU: 8, "cpu": 64, "memory": "512Gi"}
        amounts = {"deserved": share, "limit": share} if shares else {}
        spec = {
            "volcano": {"version": version, "scheduler": {}},
            "queues": {"a": amounts, "b": amounts | {"parent": "a" if tree else None}},
            "topologies": FABRIC if topology else {},
            "priorityClasses": {"low": {"value": 1}, "high": {"value": 2}} if priorities else {},
        }
        assert [str(each) for each in plan_value(spec).findings if each.severity is not Severity.INFO] == [], spec


def test_strict_goes_under_arguments_and_inheritance_beside_the_name():
    assert plugins_of(scenario("node-groups"))["nodegroup"] == {"arguments": {"strict": False}}
    tree = {"a": {"nodeGroups": {"required": ["g"]}}, "b": {"parent": "a"}}
    derived = plugins_of(compiled(volcano=OWNED, queues=tree))
    assert derived["nodegroup"] == {"enableHierarchy": True, "arguments": {"strict": False}}


def test_a_further_policy_gets_its_own_config_map_scheduler_and_lease():
    objects = scenario("queue-policies")
    spread = plugins_of(objects, "ConfigMap/volcano-system/volcano-policy-spread")
    pod = objects["Deployment/volcano-system/volcano-spread"]["spec"]["template"]

    assert spread["nodegroup"] == {"arguments": {"strict": False}}
    assert "binpack" not in spread
    assert {"--scheduler-name=volcano-spread", "--leader-elect-resource-name=volcano-spread"} <= set(
        arguments_of(objects, "volcano-spread")
    )
    assert pod["metadata"]["labels"] == {"app": "volcano-spread"}
    assert pod["spec"]["volumes"][0]["configMap"]["name"] == "volcano-policy-spread"
    assert objects["Queue/serving"]["metadata"]["annotations"] == {"volcano.sh/scheduler-policy": "spread"}


def test_the_user_is_told_the_controllers_flags_until_the_spec_says_they_are_set():
    def told(path):
        return [each.fix for each in plan_file(path).findings if each.rule == "plain-pods-need-controller"]

    [fix] = told(SPECS / "queue-policies.yaml")
    assert '"--scheduler-name=volcano"' in fix
    assert '"--scheduler-name=volcano-spread"' in fix
    assert told(STACKS / "prod.yaml") == []


@pytest.mark.parametrize(("kubernetes", "api"), [("v1.34", "v1beta1"), ("1.36.2", "v1")])
def test_routing_follows_the_kubernetes_version(kubernetes, api):
    objects = compiled(extends=STACKS / "prod.yaml", kubernetes={"version": kubernetes})
    assert (
        objects["MutatingAdmissionPolicy/volcano-route-serving"]["apiVersion"] == f"admissionregistration.k8s.io/{api}"
    )


def test_an_unused_policy_is_checked_but_not_deployed():
    plan = plan_value({"volcano": OWNED, "policies": {"idle": {"actions": ["alocate"]}}})

    assert "unused-policy" in {each.rule for each in plan.findings}
    assert any("alocate" in each.message for each in plan.findings)
    assert not any("idle" in each.id.name for each in plan.compiled.emitted)


@pytest.mark.parametrize(("version", "is_strict"), [("v1.13.3", False), ("v1.14.0", True)])
def test_the_scheduler_has_the_charts_names_and_fails_on_a_bad_file_where_it_can(version, is_strict):
    objects = compiled(volcano={"version": version, "release": "vc", "scheduler": {"flags": {"--kube-api-qps": 50}}})

    assert set(objects) == {
        "ConfigMap/volcano-system/vc-scheduler-configmap",
        "ServiceAccount/volcano-system/vc-scheduler",
        "ClusterRole/vc-scheduler",
        "ClusterRoleBinding/vc-scheduler-role",
        "Deployment/volcano-system/vc-scheduler",
        "Service/volcano-system/vc-scheduler-service",
    }
    assert "--kube-api-qps=50" in arguments_of(objects, "vc-scheduler")
    assert ("--disable-default-scheduler-config=true" in arguments_of(objects, "vc-scheduler")) == is_strict


def test_a_spec_that_leaves_the_scheduler_alone_says_what_it_must_contain():
    plan = plan_value({"volcano": {"version": "v1.15.1"}, "queues": {"a": {"nodeGroups": {"required": ["g"]}}}})

    assert list(objects_of(plan)) == ["Queue/a"]
    assert any("the nodegroup plugin" in each.message for each in plan.findings)


def test_a_password_is_needed_only_to_render_and_never_reaches_the_rules():
    metrics = {"type": "elasticsearch", "address": "http://es", "elasticsearch.password": {"fromEnv": "PASSWORD"}}
    plan = plan_value({"volcano": OWNED, "policies": {"default": {"metrics": metrics}}})

    assert conf_of(objects_of(plan, {"PASSWORD": "007"}))["metrics"]["elasticsearch.password"] == "007"
    assert "${PASSWORD}" in plan.compiled.emitted[0].text
    with pytest.raises(InputError, match="PASSWORD is not set"):
        plan.release({})
