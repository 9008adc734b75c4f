"""What users stored with a release still opens: its spec files, and the Pulumi state that it wrote.

Each folder in `released/` holds the stacks as they were then, and is never edited. For a new release, copy `stacks/`
to a new folder there and run this test once: it saves the state beside them.
"""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import gangplan
from tests.support import STACK_NAMES

pytestmark = pytest.mark.cluster

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
KUBECONFIG = "<kubeconfig>"
NOT_SAVED = ("created", "managedFields", "modified", "sourcePosition", "stackTrace")


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", STACK_NAMES)
def test_saved_state_previews_with_the_same_urns_and_no_replacement(release, name, cluster, project_stack):
    stack, saved = project_stack(name), release / f"{name}.state.jsonl"
    shutil.copytree(release, stack.project / "stacks", dirs_exist_ok=True)
    objects = list(yaml.safe_load_all(gangplan.render(release / f"{name}.yaml")))
    cluster.create_namespaces(objects)
    if not saved.exists():
        stack.up()
        save_state(stack, saved)
        pytest.fail(f"saved {saved.name}: commit it")
    for each in objects:
        cluster.api.apply(each, manager="gangplan")
    load_state(stack, saved)

    assert [step for step in stack.preview().steps if step.operation != "update"] == []


def save_state(stack, file):
    def trimmed(entries):
        return {key: value for key, value in entries.items() if key not in NOT_SAVED}

    resources = json.loads(json.dumps(stack.resources()), object_hook=trimmed)
    lines = "".join(f"{json.dumps(each)}\n" for each in resources)
    file.write_text(lines.replace(str(stack.kubeconfig), KUBECONFIG))


def load_state(stack, file):
    state = json.loads(stack.run("stack", "export"))
    lines = file.read_text().replace(KUBECONFIG, str(stack.kubeconfig)).splitlines()
    state["deployment"]["resources"] = [json.loads(line) for line in lines]
    (exported := stack.project / "state.json").write_text(json.dumps(state))
    stack.run("stack", "import", "--file", str(exported))
