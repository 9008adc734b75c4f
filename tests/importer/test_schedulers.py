"""Who manages the scheduler after an import, and with which settings."""

import pytest

from tests.importer.objects import conf_with, manifest, rendered
from tests.importer.running import gangplan
from tests.support import objects_of, plan_of

DEPLOYMENT = "Deployment/volcano-system/volcano-scheduler"
CHART_ARGUMENTS = [
    "--logtostderr",
    "--scheduler-conf=/volcano.scheduler/volcano-scheduler.conf",
    "--enable-healthz=true",
    "--enable-metrics=true",
    "--leader-elect=false",
    "--kube-api-qps=2000",
    "-v=3",
    "2>&1",
]


@pytest.fixture
def installation():
    """The scheduler's six objects, with the arguments that Volcano's chart passes."""
    objects = rendered("""
        volcano: {version: v1.15.1}
        policies: {default: {tiers: [[gang, predicates, network-topology-aware]]}}
    """)
    del objects[DEPLOYMENT]["spec"]["template"]["metadata"]["annotations"]
    container_of(objects).update(args=list(CHART_ARGUMENTS), imagePullPolicy="Always")
    return objects


def pod_of(objects):
    return objects[DEPLOYMENT]["spec"]["template"]["spec"]


def container_of(objects):
    return pod_of(objects)["containers"][0]


def test_a_lone_config_map_does_not_become_a_deployment(imported):
    result = imported([conf_with({"name": "network-topology-aware"})])
    assert result.spec["volcano"]["scheduler"] == {"managedBy": "chart", "percentageNodesToFind": 0}
    assert gangplan("render", result.file).stdout.strip() == ""
    assert "the input lacks its Deployment" in result.said


def test_a_whole_scheduler_is_taken_over_without_the_flags_that_gangplan_would_add(installation, imported):
    result = imported(list(installation.values()))
    assert result.spec["volcano"]["scheduler"] == {
        "percentageNodesToFind": 0,
        "imagePullPolicy": "Always",
        "flags": {"disable-default-scheduler-config": False, "leader-elect": False},
    }
    assert result.changes == []
    policies = [each["metadata"]["annotations"]["helm.sh/resource-policy"] for each in result.objects.values()]
    assert policies == ["keep"] * 6


def test_the_rest_of_the_installation_is_left_to_the_chart(installation, imported):
    container = {"name": "c", "image": "volcanosh/vc-controller-manager:v1.15.1", "args": ["--scheduler-name", "batch"]}
    controller = manifest(
        "apps/v1", "Deployment", "volcano-controllers", spec={"template": {"spec": {"containers": [container]}}}
    )
    definition = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "queues.scheduling.volcano.sh")
    result = imported([*installation.values(), controller, definition])
    assert result.objects.keys() == installation.keys()
    assert result.spec["volcano"]["controller"] == {"schedulerNames": ["batch"]}
    assert "Deployment/volcano-controllers is left alone" in result.said
    assert "CustomResourceDefinition/queues.scheduling.volcano.sh is left alone" in result.said


def test_a_deployment_without_its_role_stays_with_the_chart(installation, imported):
    del installation["ClusterRole/volcano-scheduler"]
    installation[DEPLOYMENT]["spec"]["replicas"] = 0
    result = imported(list(installation.values()))
    assert result.spec["volcano"]["scheduler"] == {"managedBy": "chart", "replicas": 0, "percentageNodesToFind": 0}
    assert result.changes == []


def test_a_setting_that_the_spec_lacks_keeps_the_scheduler_with_the_chart_and_is_named(installation, imported):
    pod_of(installation)["hostNetwork"] = True
    result = imported(list(installation.values()))
    assert result.spec["volcano"]["scheduler"]["managedBy"] == "chart"
    assert "would change spec.template.spec.hostNetwork of the Deployment" in result.said


def test_a_scheduler_that_neither_can_make_is_kept_whole(installation, imported):
    pod_of(installation)["hostNetwork"] = True
    container_of(installation)["args"].append("--default-queue=shared")
    result = imported(list(installation.values()))
    assert "policies" not in result.spec
    assert result.objects == installation
    assert result.changes == []


def test_the_charts_grants_on_a_retired_group_do_not_stop_the_hand_over(installation, imported):
    retired = {"apiGroups": ["scheduling.incubator.k8s.io"], "resources": ["queues"], "verbs": ["list"]}
    installation["ClusterRole/volcano-scheduler"]["rules"].append(retired)
    assert "managedBy" not in imported(list(installation.values())).spec["volcano"]["scheduler"]


def test_the_pods_own_settings_are_carried_over(imported):
    scheduler = {
        "env": [{"name": "GOGC", "value": "50"}],
        "podLabels": {"team": "platform"},
        "podAnnotations": {"example.com/scrape": "true"},
        "securityContext": {"fsGroup": 1000},
    }
    objects = rendered(f"volcano: {{version: v1.15.1, scheduler: {scheduler}}}")
    assert pod_of(objects)["securityContext"] == {"fsGroup": 1000}
    assert container_of(objects)["env"][1:] == scheduler["env"]
    assert imported(list(objects.values())).spec["volcano"]["scheduler"] == scheduler


@pytest.mark.parametrize(
    ("scheduler", "rule"),
    [
        ("{managedBy: chart, imagePullPolicy: Always}", "unsupported-key"),
        ("{podLabels: {app: x}}", "conflicting-settings"),
    ],
)
def test_a_pod_setting_that_would_not_be_honoured_is_refused(scheduler, rule):
    plan = plan_of(f"{{apiVersion: gangplan/v1, volcano: {{version: v1.15.1, scheduler: {scheduler}}}}}")
    assert [finding.rule for finding in plan.findings] == [rule]


def test_a_variable_of_the_scheduler_can_come_from_the_environment():
    plan = plan_of("""
        apiVersion: gangplan/v1
        volcano: {version: v1.15.1, scheduler: {env: [{name: HTTPS_PROXY, value: {fromEnv: PROXY}}]}}
    """)
    assert container_of(objects_of(plan, {"PROXY": "proxy:80"}))["env"][1] == {
        "name": "HTTPS_PROXY",
        "value": "proxy:80",
    }
