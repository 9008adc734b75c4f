"""A run that is killed halfway."""

import subprocess

import pytest

from tests.cluster.deployments import GPU, PROGRAM, VOLCANO, live_queues, write_spec
from tests.harness import tools
from tests.harness.pulumi_cli import PulumiError
from tests.harness.waiting import wait_until

pytestmark = [pytest.mark.cluster, pytest.mark.without_ray]

QUEUES = {"q0": {"deserved": {GPU: 8}}} | {
    f"q{level}-{index}": {"parent": f"q{level - 1}-0" if level > 1 else "q0", "deserved": {GPU: 8 - index * 8}}
    for level in range(1, 5)
    for index in range(2)
}


def recover(stack, backend):
    """The steps of docs/deploying.md, "After a killed run"."""
    subprocess.run(["find", backend, "-name", "*.attrs", "-size", "0", "-delete"], check=True)
    stack.run("cancel", "--yes")
    try:
        stack.up()
    except PulumiError as error:
        if "already exists" not in str(error):
            raise
        write_spec(stack, volcano=VOLCANO, queues=QUEUES, adopt=True)
        stack.up()


def test_the_next_run_converges(cluster, program_stack):
    stack = program_stack(PROGRAM)
    write_spec(stack, volcano=VOLCANO, queues=QUEUES)
    command = [tools.require("pulumi"), "up", "--yes", "--skip-preview", "--non-interactive"]
    with subprocess.Popen(
        command, cwd=stack.project, env=stack.env, stdout=subprocess.DEVNULL, start_new_session=True
    ) as run:
        wait_until(lambda: "q0" in live_queues(cluster), "the first queue exists")
        # The whole session, since each plugin has a process group of its own and would be left running.
        subprocess.run(["pkill", "-KILL", "-s", str(run.pid)], check=True)
    assert len(live_queues(cluster)) < len(QUEUES)

    # What a kill leaves when it falls between the truncation of this file and the write that follows.
    backend = stack.project / ".pulumi-home" / ".pulumi"
    [attributes] = backend.glob("stacks/*/test.json.attrs")
    attributes.write_bytes(b"")
    with pytest.raises(PulumiError, match=r"failed to load checkpoint.*EOF"):
        stack.run("cancel", "--yes")

    recover(stack, backend)

    assert set(live_queues(cluster)) == set(QUEUES)
    assert stack.up("--refresh").steps == []
    stack.destroy()
    assert live_queues(cluster) == {}
