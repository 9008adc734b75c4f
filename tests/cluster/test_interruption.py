"""A run that is killed halfway."""

import os
import signal
import subprocess

import pytest

from tests.cluster.deployments import GPU, PROGRAM, VOLCANO, live_queues, write_spec
from tests.harness import tools
from tests.harness.waiting import wait_until

pytestmark = [pytest.mark.cluster, pytest.mark.without_ray]

QUEUES = {"q0": {"deserved": {GPU: 8}}} | {
    f"q{level}-{index}": {"parent": f"q{level - 1}-0" if level > 1 else "q0", "deserved": {GPU: 8 - index * 8}}
    for level in range(1, 5)
    for index in range(2)
}


def test_the_next_run_converges(cluster, program_stack):
    stack = program_stack(PROGRAM)
    write_spec(stack, volcano=VOLCANO, queues=QUEUES)
    command = [tools.require("pulumi"), "up", "--yes", "--skip-preview", "--non-interactive"]
    with subprocess.Popen(
        command, cwd=stack.project, env=stack.env, stdout=subprocess.DEVNULL, start_new_session=True
    ) as run:
        wait_until(lambda: "q0" in live_queues(cluster), "the first queue exists")
        os.killpg(run.pid, signal.SIGKILL)
    assert len(live_queues(cluster)) < len(QUEUES)

    stack.run("cancel", "--yes")  # the killed run still holds the stack's lock
    stack.up()

    assert set(live_queues(cluster)) == set(QUEUES)
    assert stack.up("--refresh").steps == []
    stack.destroy()
    assert live_queues(cluster) == {}
