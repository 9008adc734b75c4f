"""Values for Volcano's own chart."""

import json

import pytest
import yaml

from tests.harness.upstream import VOLCANO
from tests.helm.running import render, write_spec
from tests.support import SPECS

VERSIONS = [release.version for release in VOLCANO]


def render_values(folder, version, scheduler, body=""):
    volcano = json.dumps({"version": version, "scheduler": {"managedBy": "chart"} | scheduler})
    return render(write_spec(folder, body, f"apiVersion: gangplan/v1\nvolcano: {volcano}\n"), "--format", "values")


def values_of(*arguments):
    result = render_values(*arguments)
    assert result.exit_code == 0, result.stderr
    return yaml.safe_load(result.stdout)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_schedulers_settings_become_the_charts_keys(tmp_path, version):
    scheduler = {
        "replicas": 2,
        "image": f"acme/scheduler:{version}",
        "imagePullSecrets": ["pull"],
        "nodeSelector": {"zone": "08"},
        "resources": {"limits": {"cpu": 0.5}},
        "flags": {"schedule-period": "2s", "enable-metrics": False, "v": 4},
    }
    values = values_of(tmp_path, version, scheduler, "policies: {default: {tiers: [[gang], [predicates]]}}")
    conf = yaml.safe_load(values["custom"].pop("scheduler_config_override"))
    assert conf["tiers"] == [{"plugins": [{"name": "gang"}]}, {"plugins": [{"name": "predicates"}]}]
    assert list(values["custom"].pop("scheduler_podLabels")) == ["gangplan/config-hash"]
    assert values["custom"] == {
        "leader_elect_enable": True,
        "scheduler_enable": True,
        "scheduler_log_level": 4,
        "scheduler_metrics_enable": False,
        "scheduler_ns": {"zone": "08"},
        "scheduler_replicas": 2,
        "scheduler_resources": {"limits": {"cpu": "0.5"}},
        "scheduler_schedule_period": "2s",
    }
    tag = {"scheduler_image_tag_version": version} if version == "v1.15.1" else {}
    assert values["basic"] == {"image_pull_secret": "pull", "scheduler_image_name": "acme/scheduler"} | tag


def test_numbers_that_helm_would_garble_or_the_chart_would_drop_travel_as_text(tmp_path):
    custom = values_of(tmp_path, "v1.15.1", {"flags": {"kube-api-burst": 1_000_000, "kube-api-qps": 0}})["custom"]
    assert (custom["scheduler_kube_api_burst"], custom["scheduler_kube_api_qps"]) == ("1000000", "0")


def test_the_charts_scheduler_is_turned_off_when_gangplan_emits_its_own(tmp_path):
    assert values_of(tmp_path, "v1.15.1", {"managedBy": "gangplan"}) == {"custom": {"scheduler_enable": False}}


def test_discovery_reaches_the_controller_as_a_map(tmp_path):
    body = "topologies: {fabric: {hyperNodes: discovery, levels: [example.com/rack]}}"
    (source,) = values_of(tmp_path, "v1.15.1", {}, body)["custom"]["controller_config_override"][
        "networkTopologyDiscovery"
    ]
    assert (source["source"], source["enabled"]) == ("label", True)


@pytest.mark.parametrize(
    ("version", "scheduler", "words"),
    [
        ("v1.14.4", {"percentageNodesToFind": 100}, "cannot set --percentage-nodes-to-find"),
        ("v1.14.4", {"image": "acme/scheduler:2"}, "cannot set an image tag"),
        ("v1.13.3", {"flags": {"scheduler-sharding-mode": "soft"}}, "scheduler-sharding-mode"),
        ("v1.12.4", {"flags": {"ignored-provisioners": "a"}}, "cannot set --ignored-provisioners"),
        ("v1.15.1", {"flags": {"default-queue": "a"}}, "cannot set --default-queue"),
        ("v1.15.1", {"image": "registry.example.com/scheduler:2"}, "cannot set another registry"),
        ("v1.15.1", {"imagePullSecrets": ["a", "b"]}, "cannot set more than one pull secret"),
    ],
)
def test_what_the_versions_chart_cannot_carry_is_refused(tmp_path, version, scheduler, words):
    result = render_values(tmp_path, version, scheduler)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_a_spec_without_volcano_has_no_values_for_its_chart():
    result = render(SPECS / "ray-on-kai.yaml", "--format", "values", "--scheduler", "volcano")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "the spec has no volcano" in result.stderr
