import pytest

from tests.queue_objects import manifest, shard
from tests.schedulers.kai.scenes import reported

USAGE, PARAMS, BUDGETS = "usageDBConfig.", "usageDBConfig.usageParams.", "scenarioSearchBudgets."
REFUSED, IGNORED, INVALID = "error shard-value-refused", "warning shard-value-ignored", "error field-invalid"


def shard_with(path, value, **usage):
    spec = inner = {"usageDBConfig": {"clientType": "prometheus", **usage}}
    *parents, key = path.split(".")
    for parent in parents:
        inner = inner.setdefault(parent, {})
    inner[key] = value
    return shard("default", **spec)


@pytest.mark.parametrize(
    ("path", "wrong", "right", "rule", "words"),
    [
        ("args.qps", "fast", "100", REFUSED, "write a whole number"),
        ("args.full-hierarchy-fairness", "no", "False", REFUSED, 'write "true" or "false"'),
        ("args.schedule-period", "5", "5s", REFUSED, "cannot parse"),
        ("args.default-staleness-grace-period", "1d", "-1s", REFUSED, "cannot parse"),
        (USAGE + "clientType", "promethues", "prometheus", REFUSED, "did you mean prometheus?"),
        (USAGE + "clientType", "fake", "prometheus", REFUSED, "set connectionString"),
        (PARAMS + "windowType", "slidng", "sliding", REFUSED, "did you mean sliding?"),
        (PARAMS + "windowType", "tumbling", "sliding", REFUSED, "set tumblingWindowStartTime"),
        (PARAMS + "windowSize", "one week", "1w", REFUSED, "not a duration"),
        (PARAMS + "windowSize", "1.5h", "1h30m", REFUSED, "not a duration"),
        (PARAMS + "fetchInterval", "0s", "30s", REFUSED, "crashes the scheduler"),
        (PARAMS + "halfLifePeriod", "7d", "168h", INVALID, "no unit for days"),
        (PARAMS + "halfLifePeriod", "-1h", "0s", IGNORED, "never decays"),
        (PARAMS + "stalenessPeriod", "10s", "1m", IGNORED, "raises to fetchInterval"),
        (PARAMS + "cronString", "0 0 * * 1", "", IGNORED, "set windowType: cron"),
        (PARAMS + "extraParams.queryResolution", "60", "1m", IGNORED, "uses its default"),
        (BUDGETS + "maxJobSearchDuration", "4 minutes", "4m", INVALID, "not a duration"),
        (BUDGETS + "maxActionSearchDuration.reclaim", "-1s", "0s", REFUSED, "negative"),
        (BUDGETS + "minJobSearchDuration", "4m", "3m", REFUSED, "use less than 4m"),
        ("queueDepthPerAction.allocate", 0, -1, REFUSED, "try no job"),
        ("queueDepthPerAction.reclaim", -2, 10, REFUSED, "crashes the scheduler"),
        ("goMemLimitRatio", 0, 0.5, REFUSED, "use more than 0"),
        ("goMemLimit", "0", "2Gi", REFUSED, "use more than 0"),
        ("kValue", -5, 0, IGNORED, "raises to 0"),
        ("minRuntime.preemptMinRuntime", "a day", "1d", IGNORED, "so KAI uses 0s"),
        ("minRuntime.reclaimMinRuntime", "-5m", "1w2d", IGNORED, "raises to 0"),
        ("plugins.minruntime.arguments.reclaimResolveMethod", "LCA", "queue", IGNORED, "so KAI uses lca"),
        ("plugins.nodeplacement.arguments.gpu", "spred", "spread", IGNORED, "did you mean spread?"),
        ("plugins.proportion.arguments.relcaimerSaturationMultiplier", "0.5", "1.5", IGNORED, "raises to 1"),
    ],
)
def test_a_value_is_reported_on_its_line(path, wrong, right, rule, words):
    [found] = reported(shard_with(path, wrong))

    assert (found.rule, found.line.partition(":")[0]) == (rule, path.rpartition(".")[2])
    assert words in found.words
    assert reported(shard_with(path, right)) == []


@pytest.mark.parametrize(
    ("parent", "wrong", "right", "rule"),
    [
        (BUDGETS + "maxActionSearchDuration", "reclam", "reclaim", REFUSED),
        (BUDGETS + "maxGeneratorSearchDuration", "nodeLocalGreedy", "NodeLocalGreedy", IGNORED),
        (PARAMS + "extraParams", "queryResolutoin", "queryResolution", IGNORED),
        ("plugins.minruntime.arguments", "preemptMinRuntime", "defaultPreemptMinRuntime", IGNORED),
    ],
)
def test_a_misspelt_key_is_reported_with_the_right_one(parent, wrong, right, rule):
    [found] = reported(shard_with(f"{parent}.{wrong}", "1m"))

    assert found[:2] == (rule, f"{wrong}: 1m")
    assert f"did you mean {right}?" in found.words
    assert reported(shard_with(f"{parent}.{right}", "1m")) == []


@pytest.mark.parametrize(
    ("window", "key", "wrong", "right"),
    [
        ("cron", "cronString", "weekly", "@weekly"),
        ("tumbling", "tumblingWindowStartTime", "Monday", "2025-01-06T00:00:00Z"),
    ],
)
def test_a_window_needs_a_start_that_parses(window, key, wrong, right):
    def findings(value):
        return [each[:2] for each in reported(shard_with(PARAMS + key, value, usageParams={"windowType": window}))]

    assert (findings(wrong), findings(right)) == ([(REFUSED, f"{key}: {wrong}")], [])


def test_a_window_of_weeks_needs_a_version_that_reads_them():
    week = shard_with(PARAMS + "windowSize", "1w")
    assert [len(reported(week, kai=version)) for version in ("v0.14.7", "v0.15.0")] == [1, 0]


def test_the_usage_client_needs_exactly_one_address():
    def config(**prometheus):
        return manifest("kai.scheduler/v1", "Config", "kai-config", spec={"prometheus": prometheus})

    [twice] = reported(shard_with(USAGE + "connectionString", "http://db", connectionStringEnvVar="DB"))
    [none] = reported(shard_with("kValue", 1), config())
    assert (twice.line, none.line) == ("connectionStringEnvVar: DB", "clientType: prometheus")
    assert reported(shard_with("kValue", 1), config(enabled=True)) == []
