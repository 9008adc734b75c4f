"""The workflows and the pre-commit hook."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.check.running import LOOP, SOUND, run, write
from tests.harness import tools
from tests.support import REPOSITORY

WORKFLOWS = REPOSITORY / ".github" / "workflows"
JOBS = yaml.safe_load((WORKFLOWS / "review.yaml").read_text())["jobs"]
FAKE_GH = """\
#!/bin/sh
case "$*" in
  *--paginate*) cat pages.json ;;
  *) echo "$4 $5" >> calls.txt; cat body.txt >> bodies.txt ;;
esac
"""


def test_actionlint_accepts_the_workflows():
    command = [tools.require("actionlint"), *sorted(WORKFLOWS.glob("*.yaml"))]
    result = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")


def test_no_job_both_runs_the_pull_requests_code_and_can_write():
    for job in JOBS.values():
        checks_out = any("checkout" in step.get("uses", "") for step in job["steps"])
        assert not (checks_out and "write" in job["permissions"].values())
        assert not any("${{" in step.get("run", "") for step in job["steps"])


def test_each_stack_has_one_comment_which_is_updated():
    tools.require("jq")
    hostile = "**1 change.**\n$(touch ran) `touch ran`\n"
    write({"bin/gh": FAKE_GH, "dev.md": "**No changes.**\n", "prod.md": hostile, "staging.md": "**No changes.**\n"})
    Path("bin/gh").chmod(0o755)
    earlier = [(1, "someone", "prod"), (2, "github-actions[bot]", "staging")]
    pages = ([{"id": id, "user": {"login": who}, "body": f"<!-- gangplan diff: {env} -->"}] for id, who, env in earlier)
    Path("pages.json").write_text("".join(map(json.dumps, pages)))
    env = {
        "PATH": os.pathsep.join([str(Path("bin").resolve()), tools.search_path()]),
        "ISSUES": "issues",
        "NUMBER": "9",
    }
    subprocess.run(["bash", "-eo", "pipefail", "-c", JOBS["comment"]["steps"][-1]["run"]], env=env, check=True)
    assert Path("calls.txt").read_text() == "POST issues/9/comments\nPATCH issues/comments/2\n"
    assert Path("bodies.txt").read_text().startswith(f"<!-- gangplan diff: prod -->\n{hostile}")
    assert not Path("ran").exists()


@pytest.mark.parametrize(("manifest", "status"), [(SOUND, 0), (LOOP, 1)])
def test_the_hook_checks_the_repository(manifest, status):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    write({"manifests/queue.yaml": manifest, "compose.yaml": "services: {}"})
    program, *arguments = shlex.split(hook["entry"])
    assert (program, run(*arguments, *hook["args"]).exit_code) == ("gangplan", status)
