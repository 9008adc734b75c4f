"""Equal meaning gives equal data."""

import pytest

from gangplan.schedulers.volcano.analysis.effective import effective_flags, effective_policy
from tests.schedulers.volcano.objects import conf, config_map, deployment, scheduler_of, values


def policy_of(text, volcano="v1.15.1", **options):
    return effective_policy(scheduler_of(config_map(text), volcano=volcano).conf, **options)


def test_defaults_are_filled_in():
    assert policy_of(conf("{name: binpack, arguments: {binpack.resources: a.io/gpu}}", actions="allocate")) == {
        "actions": ["allocate"],
        "tiers": [["binpack"]],
        "plugins": {
            "binpack": {
                "enableNodeOrder": True,
                "arguments": {
                    "binpack.cpu": 1,
                    "binpack.memory": 1,
                    "binpack.resources": "a.io/gpu",
                    "binpack.resources.a.io/gpu": 1,
                    "binpack.weight": 1,
                },
            }
        },
        "configurations": {"allocate": {"arguments": {"predicateErrorCacheEnable": True}}},
        "metrics": {},
    }


@pytest.mark.parametrize(
    "inert",
    [
        "enableNodeOrder: true",
        "enablePreemptable: false",
        "binpack.weight: 5",
        "arguments: {binpack.weight: 1}",
        "arguments: {binpack.weight: '5'}",
        "arguments: {binpack.cpu: -3}",
        "arguments: {binpack.resources.a.io/gpu: 5}",
        "arguments: {binpack.resources: [a.io/gpu]}",
    ],
)
def test_a_key_without_effect_changes_nothing(inert):
    text = conf(f"{{name: binpack, {inert}}}, numaaware")
    assert policy_of(text) == policy_of(conf("binpack"))
    assert policy_of(text, defaults=False)["plugins"] == {}


def test_each_value_has_one_spelling():
    def tier(duration, names, factor):
        return conf(
            f"{{name: sla, arguments: {{sla-waiting-time: {duration}}}}}",
            f"{{name: binpack, arguments: {{binpack.resources: '{names}'}}}}",
            f"{{name: overcommit, arguments: {{overcommit-factor: {factor}}}}}",
        )

    assert policy_of(tier("1h30m", "b,a", 2)) == policy_of(tier("5400s", "a, b", 2.0)) != policy_of(tier("1h", "a", 2))


def test_a_mistyped_threshold_is_zero_not_the_default():
    policy = policy_of(conf("{name: usage, arguments: {thresholds: {cpu: '70'}}}"), defaults=False)
    assert policy["plugins"] == {"usage": {"arguments": {"thresholds": {"cpu": 0, "mem": 80}}}}


def test_an_unknown_action_is_skipped_up_to_v1_13_and_then_selects_the_built_in_file():
    text = conf("binpack", actions="allocate, defrag")
    skipped, rejected = policy_of(text, "v1.13.3"), policy_of(text, "v1.14.0")
    assert (skipped["actions"], skipped["tiers"]) == (["allocate"], [["binpack"]])
    assert rejected["actions"] == ["enqueue", "allocate", "backfill"]
    assert rejected["tiers"][1] == ["overcommit", "drf", "predicates", "proportion", "nodeorder"]


def test_hierarchical_drf_voids_the_file_only_in_the_tier_of_proportion():
    drf = "{name: drf, enableHierarchy: true}"
    assert policy_of(conf(drf, "proportion"))["tiers"] == [["drf"], ["proportion"]]
    assert policy_of(conf(f"{drf}, proportion"))["tiers"][0] == ["priority", "gang", "conformance"]


def test_a_password_shows_only_on_request():
    metrics = "{type: elasticsearch, elasticsearch.password: hunter2, address: 'http://a:hunter2@es'}"
    text = conf("usage", more=f"metrics: {metrics}")
    assert "hunter2" not in str(policy_of(text))
    assert policy_of(text, secrets=True)["metrics"]["elasticsearch.password"] == "hunter2"


def test_flags_are_typed_and_the_last_one_counts():
    scheduler = scheduler_of(deployment("--schedule-period", "1000ms", "-v=2", "-v", "4", "--scheduler-name=batch"))
    assert effective_flags(scheduler, defaults=False) == {"scheduler-name": ["batch"], "v": 4}
    assert effective_flags(scheduler)["leader-elect"] is True


def test_chart_values_stand_for_flags_over_the_charts_own_defaults():
    flags = effective_flags(scheduler_of(values("{scheduler_schedule_period: 5s}")))
    assert (flags["schedule-period"], flags["leader-elect"], flags["v"]) == ("5s", False, 3)
