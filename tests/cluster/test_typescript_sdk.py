"""The components from TypeScript. `make tools` does not install Pulumi for Node.js, so without it this skips."""

import json
import re
import subprocess

import pytest
import yaml

from tests.cluster.plugin import copy_plugin, let_plugins_install
from tests.harness import tools
from tests.harness.pulumi_cli import PulumiError, Stack

pytestmark = [
    pytest.mark.cluster,
    pytest.mark.without_ray,
    pytest.mark.skipif(not all(map(tools.find, ("npm", "pulumi-language-nodejs"))), reason="needs Pulumi for Node.js"),
]

PACKAGES = {"@pulumi/pulumi": "3", "@types/node": "20", "typescript": "5"}
TYPESCRIPT = """
import * as gangplan from "./sdk/nodejs";

const volcano = { version: "v1.15.1" };
const fabric = new gangplan.Topology("fabric", {
    volcano,
    levels: ["example.com/rack"],
    nodeTypes: { h100: { allocatable: { "nvidia.com/gpu": 8 } } },
    nodes: { s1: { type: "h100", count: 4, each: { "example.com/rack": "r{1..3}" } } },
});
new gangplan.Queue("adhoc", { volcano, weight: 2, nodeGroups: { required: ["h100"] } });
new gangplan.Scheduling("main", {
    spec: {
        volcano: { ...volcano, scheduler: {} },
        nodes: { gpu: { count: 4, max: 8, allocatable: { "nvidia.com/gpu": 8 } } },
        policies: { default: { addPlugins: ["pdb"] } },
        queues: { ml: { deserved: "sum" }, vision: { parent: "ml", deserved: { "nvidia.com/gpu": "75%" } } },
    },
});
export const tiers = fabric.tiers;
"""


def test_a_program_previews_through_the_generated_sdk(cluster, tmp_path):
    plugin = copy_plugin(tmp_path)
    (project := tmp_path / "project").mkdir()
    plugins = {"providers": [{"name": "gangplan", "path": str(plugin)}]}
    (project / "Pulumi.yaml").write_text(yaml.safe_dump({"name": "test", "runtime": "nodejs", "plugins": plugins}))
    (project / "package.json").write_text(json.dumps({"dependencies": PACKAGES}))
    (program := project / "index.ts").write_text(TYPESCRIPT)
    subprocess.run([tools.require("npm"), "install", "--ignore-scripts", "--no-audit"], cwd=project, check=True)
    stack = Stack(project, "test", cluster.endpoint.write_kubeconfig(project / "kubeconfig", "local"))
    let_plugins_install(stack)
    stack.run("package", "gen-sdk", str(plugin), "--language", "nodejs")

    preview = stack.preview("--diff")

    made = {step.urn.rpartition("::")[2] for step in preview.steps}
    assert {"fabric/fabric-r1", "fabric/fabric-r3", "adhoc/adhoc", "main/ml", "main/vision"} <= made
    assert re.search(r'nvidia.com/gpu"?: +"24"', preview.output)

    program.write_text(TYPESCRIPT.replace("75%", "75%%"))
    with pytest.raises(PulumiError, match="is not a percentage"):
        stack.preview()
