"""Arguments, exit status and bad input."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.check.running import run
from tests.diff.comparing import GPU, diff, edited, queue, rendered, save, spec_named

RAY = spec_named("ray-on-volcano")


@pytest.mark.parametrize(
    ("new", "statuses"),
    [
        (queue(), (0, 0, 0)),
        (queue(weight=2), (0, 1, 0)),
        (queue("other"), (0, 1, 1)),
        (queue(parent="research"), (0, 1, 0)),
    ],
)
def test_only_a_flag_makes_a_change_fail(new, statuses):
    flags = ([], ["--fail-on=change"], ["--fail-on=disruptive"])
    assert tuple(diff(queue(), new, *each).exit_code for each in flags) == statuses


def test_text_has_the_losses_and_then_the_disruptive_changes():
    old, new = [queue("a", capability={GPU: 32}), queue("b")], [queue("a", capability={GPU: 16})]
    assert diff(old, new).stdout == (
        "Queues that lose\n  Queue a: GPU ceiling 32 → 16 (-16)\n\n"
        "Disruptive\n  - Queue b: removed\n\nChanges\n  ~ Queue a: GPU limit 32 → 16\n\n2 changes, 1 disruptive\n"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.yaml"],
        ["a.yaml"] * 3,
        ["a.yaml", "a.yaml", "--base=HEAD"],
        ["-", "-"],
        ["a.yaml", "-", "--running=-"],
        ["a.yaml", "a.yaml", "--running=a.yaml", "--live"],
        ["-", "--base=HEAD"],
        ["a.yaml", "--base=HEAD"],
        ["empty.yaml", "empty.yaml"],
    ],
)
def test_what_cannot_be_compared_is_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    save("a.yaml", queue())
    save("empty.yaml", [])
    result = run("diff", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_new_side_that_cannot_be_compiled_gives_its_errors_and_no_changes():
    result = diff(RAY, edited(RAY, ("queues", "queue2", "limt"), {}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "limt" in result.stderr


def paths_in(tree, path=()):
    children = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    return [each for key, child in children for each in [(*path, key), *paths_in(child, (*path, key))]]


@settings(
    max_examples=30, deadline=None, phases=[Phase.generate], derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(
    st.data(),
    st.sampled_from(["ray-on-volcano", "ray-on-kai"]),
    st.sampled_from([[], {}, "x", -1, 1.5, True, [[]], [{}], {"a": {}}]),
)
def test_no_mistyped_manifest_raises(data, name, junk):
    sound = rendered(spec_named(name))
    broken = edited(sound, data.draw(st.sampled_from(paths_in(sound))), junk)
    assert diff(sound, broken).exit_code == diff(broken, spec_named(name), "--format=markdown").exit_code == 0
