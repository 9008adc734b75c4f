import pytest

from gangplan.plan import plan_file, plan_value
from tests.compiler.helpers import compiled, plugins_of

OWNED = {"version": "v1.15.1", "scheduler": {}}
VGPU = "volcano.sh/vgpu-number"
VGPU_ON = {"arguments": {"deviceshare.VGPUEnable": True}}


def findings_of(tmp_path, policy):
    spec = tmp_path / "spec.yaml"
    spec.write_text(f"volcano: {OWNED}\npolicies:\n  default:\n{policy}")
    return [(each.rule, each.position.line, each.fix) for each in plan_file(spec).findings]


def test_added_plugins_follow_the_derived_ones_and_none_is_listed_twice():
    derived = plugins_of(compiled(volcano=OWNED))
    policy = {"addPlugins": ["deviceshare", "binpack", "pdb", "pdb"], "plugins": {"deviceshare": VGPU_ON}}

    plugins = plugins_of(compiled(volcano=OWNED, policies={"default": policy}))

    assert list(plugins.items()) == [*derived.items(), ("deviceshare", VGPU_ON), ("pdb", {})]


def test_a_further_policy_adds_to_what_it_inherits():
    policies = {"default": {"addPlugins": ["pdb"]}, "serving": {"addPlugins": ["numa-aware"]}}
    queues = {"q": {"policy": "serving", "nodeGroups": {"required": "l4"}}}
    objects = compiled(volcano=OWNED, policies=policies, queues=queues)

    further = plugins_of(objects, "ConfigMap/volcano-system/volcano-policy-serving")

    assert list(further) == [*plugins_of(objects), "numa-aware"]
    assert "pdb" in further


@pytest.mark.parametrize(
    ("policy", "rule", "line", "fix"),
    [
        ("    addPlugins:\n      - pdb\n      - devicshare\n", "unknown-plugin", 6, "deviceshare"),
        ("    tiers: [[gang]]\n    addPlugins: [pdb]\n", "conflicting-settings", 5, "tiers: null"),
        ("    plugins:\n      sla: {}\n", "unknown-reference", 5, "add sla to addPlugins"),
    ],
)
def test_a_mistake_is_reported_once_where_it_stands(tmp_path, policy, rule, line, fix):
    [found] = findings_of(tmp_path, policy)

    assert found[:2] == (rule, line)
    assert fix in found[2]


def test_nodes_with_vgpus_derive_deviceshare():
    def plugins(amount):
        return plugins_of(compiled(volcano=OWNED, nodes={"n": {"allocatable": {"cpu": 8, VGPU: amount}}}))

    assert plugins(40)["deviceshare"] == VGPU_ON
    assert "deviceshare" not in plugins(0)


def test_a_workload_with_vgpus_derives_deviceshare():
    pod = {"containers": [{"name": "main", "image": "app", "resources": {"limits": {VGPU: 1}}}]}
    job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "j", "namespace": "ml"}}
    job["spec"] = {"template": {"spec": pod | {"restartPolicy": "Never"}}}
    spec = {"queues": {"q": {}}, "workloads": {"j": {"manifest": job, "queue": "q"}}}

    assert plugins_of(compiled(volcano=OWNED, **spec))["deviceshare"] == VGPU_ON
    left_alone = plan_value({"volcano": {"version": "v1.15.1"}, **spec})
    assert any("the deviceshare plugin" in each.message for each in left_alone.findings)
