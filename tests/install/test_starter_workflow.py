"""The pull-request workflow that `gangplan init` writes."""

import subprocess

import pytest
import yaml

from tests.diff.test_review import JOBS
from tests.docs.test_getting_started import Reader
from tests.harness import tools
from tests.install.test_starter import init

WORKFLOW = ".github/workflows/gangplan.yaml"


def jobs_of(project):
    return yaml.safe_load((project / WORKFLOW).read_text())["jobs"]


@pytest.mark.parametrize("flag", ["--volcano", "--kai"])
def test_actionlint_accepts_it(tmp_path, flag):
    init(tmp_path, flag)
    command = [tools.require("actionlint"), WORKFLOW]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")


def test_it_keeps_the_token_as_our_own_workflow_does(tmp_path):
    init(tmp_path)
    jobs = jobs_of(tmp_path)
    review = jobs.pop("review")
    assert jobs == {"comment": JOBS["comment"]}
    assert (review["permissions"], review["steps"][0]) == ({"contents": "read"}, JOBS["review"]["steps"][0])
    assert not any("${{" in step.get("run", "") for step in review["steps"])


def test_a_change_without_its_snapshot_fails_and_is_still_described_and_drawn(tmp_path):
    runner = Reader(tmp_path)
    init(runner.folder)
    edit = "sed -i.old 's/gpu: 2/gpu: 1/' stacks/dev.yaml"
    assert runner.run(f"git init && git add . && git commit -m base && {edit} && git commit -am edit").returncode == 0
    review = jobs_of(runner.folder)["review"]
    runner.env |= review["env"] | {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    steps = [step for step in review["steps"] if "run" in step]
    assert [step["name"] for step in steps if runner.run(f"set -e\n{step['run']}").returncode] == [
        "Verify the snapshots"
    ]
    assert "GPU limit 2 → 1" in (tmp_path / "diffs" / "dev.md").read_text()
    assert "**No changes.**" in (tmp_path / "diffs" / "prod.md").read_text().splitlines()
    assert sorted(page.name for page in (tmp_path / "pages").iterdir()) == ["dev.html", "prod.html"]
