import pytest

from tests.check.running import LOOP, places_of, report_of, run

SPEC = """\
apiVersion: gangplan/v1
volcano: {version: v1.15.1, scheduler: {}}
queues:
  research:
    parent: research
"""


def annotated(annotation):
    return LOOP.replace("  name: research\n", f"  name: research\n  annotations: {{{annotation}}}\n")


def test_an_annotation_silences_one_rule_on_one_object():
    text = annotated("ignore.gangplan/queue-parent-cycle: it moves today") + "---\n" + LOOP.replace("research", "ml")
    assert [each["object"] for each in report_of("-", input=text)["findings"]] == ["Queue/ml"]


def test_an_annotation_without_a_reason_silences_nothing_and_is_reported():
    text = annotated("ignore.gangplan/queue-parent-cycle: ' '")
    assert places_of("-", input=text) == [("invalid-ignore", "<stdin>", 5), ("queue-parent-cycle", "<stdin>", 7)]


def test_an_annotation_for_an_unknown_rule_gets_a_suggestion():
    finding = report_of("-", input=annotated("ignore.gangplan/queue-parent-cicle: why"))["findings"][0]
    assert (finding["message"], finding["fix"]) == (
        "there is no rule queue-parent-cicle",
        "did you mean queue-parent-cycle?",
    )


@pytest.mark.parametrize("indent", ["", "    "], ids=["everywhere", "on the queue"])
class TestInASpec:
    def test_an_ignore_map_silences_a_rule(self, indent):
        assert places_of("-", input=f"{SPEC}{indent}ignore: {{queue-parent-cycle: it moves today}}\n") == []

    def test_an_unknown_rule_is_reported_once(self, indent):
        text = f"{SPEC}{indent}ignore: {{queue-parent-cicle: it moves today}}\n"
        assert places_of("-", input=text) == [("queue-parent-cycle", "<stdin>", 5), ("invalid-ignore", "<stdin>", 6)]

    def test_an_empty_reason_is_reported_once(self, indent):
        text = f"{SPEC.replace('parent: research', 'weight: 1')}{indent}ignore: {{queue-parent-cycle: ''}}\n"
        assert places_of("-", input=text) == [("invalid-value", "<stdin>", 6)]


def test_the_ignore_option_silences_a_rule_for_the_run():
    result = run("check", "-", "--ignore", "queue-parent-cycle", input=LOOP)
    assert result.exit_code == 0
    assert result.stdout.startswith("<stdin>: no findings")


@pytest.mark.parametrize(
    ("rule", "message"),
    [("queue-parent-cicle", "did you mean queue-parent-cycle?"), ("invalid-yaml", "cannot be silenced")],
)
def test_the_ignore_option_refuses_what_it_cannot_do(rule, message):
    result = run("check", "-", "--ignore", rule, input=LOOP)
    assert result.exit_code == 2
    assert message in result.stderr
