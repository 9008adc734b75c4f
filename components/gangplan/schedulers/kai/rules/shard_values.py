"""The values in a KAI shard that its operator or its scheduler refuses, or replaces."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gangplan.catalogue.entries import Argument
from gangplan.findings import Severity, did_you_mean
from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS, parse_duration
from gangplan.kube.quantity import parse_quantity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.names import PARTIAL
from gangplan.schedulers.kai.view.installation import kai_config
from gangplan.schedulers.kai.view.shards import Shard, shards
from gangplan.source.tree import dotted
from gangplan.view.cluster import Cluster

_OPERATOR = "kai:pkg/operator/operands/scheduler/resources_for_shard.go"
_CLIENTS = ("prometheus", "fake", "fake-with-history")
_WINDOWS = ("sliding", "tumbling", "cron")
_QUERY_DURATIONS = ("usageQueryTimeout", "queryResolution")
_METRICS = [f"{name}{kind}Metric" for name in ("cpu", "gpu", "memory") for kind in ("Allocation", "Capacity")]
_BUDGETED_ACTIONS = ("default", "reclaim", "preempt", "consolidation")
_GENERATORS = ("default", "NodeLocalGreedy", "MultiNodeGang")
_DEFAULT_JOB_BUDGET, _DEFAULT_FETCH_INTERVAL = "4m", "1m"
_MIN_RUNTIMES = {"preemptMinRuntime": "defaultPreemptMinRuntime", "reclaimMinRuntime": "defaultReclaimMinRuntime"}

_INTEGER = re.compile(r"[-+]?(0[xob][0-9a-f_]+|0[0-7_]*|[1-9][0-9_]*)", re.IGNORECASE)
_FLOAT = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", re.IGNORECASE)
_PROMETHEUS_DURATION = re.compile("0|" + "".join(f"([0-9]+{unit})?" for unit in ("y", "w", "d", "h", "m", "s", "ms")))
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)")
_CRON = re.compile(r"\s*(@(yearly|annually|monthly|weekly|daily|hourly)|\S+(\s+\S+){4,})\s*")
_WRITE = {
    "bool": 'write "true" or "false"',
    "int": "write a whole number",
    "float": "write a number",
    "duration": "write it like 90s, 10m or 2h",
}


class _BadValue(NamedTuple):
    at: Field
    message: str
    fix: str
    may_be_new: bool = False
    """Whether it is only a name that gangplan does not know."""


def _findings(cluster: Cluster, shard: Shard, *found: Iterator[_BadValue]) -> Findings:
    for at, message, fix, may_be_new in chain(*found):
        said = f"shard {shard.name}: {dotted(at.path[1:])} {message}"
        yield FindingAt(at, said, fix, unknown_to=cluster.releases["kai"] if may_be_new else None)


@rule(
    "shard-value-refused",
    Severity.ERROR,
    summary="A KAI shard has a value that stops its scheduler, or that its operator refuses.",
    reason="The API server checks few of a shard's values. A flag that does not parse or an unknown usage client "
    "stops the scheduler at start, and a bad search budget stops the operator from reconciling the shard.",
    sources=[
        _OPERATOR,
        "kai:cmd/scheduler/app/options/options.go",
        "kai:pkg/scheduler/cache/usagedb/hub.go",
        "kai:pkg/scheduler/cache/usagedb/prometheus/prometheus.go",
    ],
)
def value_refused(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        spec, usage = shard.spec, shard.spec["usageDBConfig"]
        yield from _findings(
            cluster,
            shard,
            _flags(cluster, spec["args"]),
            _usage_client(cluster, usage),
            _usage_window(cluster, usage["usageParams"]),
            _budgets(spec["scenarioSearchBudgets"]),
            _bounds(spec),
        )


def _flags(cluster: Cluster, args: Field) -> Iterator[_BadValue]:
    for name, flag in cluster.releases["kai"].only(cluster.releases["kai"].product.flags).items():
        if (at := args[name]) and not _parses(at.text, flag):
            yield _BadValue(at, f"is {at.text or 'empty'}, which the scheduler cannot parse", _WRITE[flag.type])


def _parses(text: str, argument: Argument) -> bool:
    match argument.type:
        case "bool":
            return text in GO_BOOLEANS
        case "int":
            return bool(_INTEGER.fullmatch(text))
        case "float":
            return bool(_FLOAT.fullmatch(text))
        case "duration":
            return parse_duration(text) is not None
    return not argument.choices or text in argument.choices


def _one_of(at: Field, choices: tuple[str, ...]) -> Iterator[_BadValue]:
    if at and at.text not in choices:
        yield _BadValue(
            at, f"is {at.text or 'empty'}, which KAI does not know", did_you_mean(at.text, choices), may_be_new=True
        )


def _usage_client(cluster: Cluster, usage: Field) -> Iterator[_BadValue]:
    client, address, variable = usage["clientType"], usage["connectionString"], usage["connectionStringEnvVar"]
    yield from _one_of(client, _CLIENTS)
    if address.text and variable.text:
        yield _BadValue(variable, "is set beside connectionString", "keep one of the two")
    elif client.text in _CLIENTS and not (address.text or variable.text or _may_get_address(cluster, client.text)):
        fix = "set connectionString" + (", or enable prometheus in the Config" if client.text == "prometheus" else "")
        yield _BadValue(client, f"is {client.text}, and nothing gives its address", fix)


def _may_get_address(cluster: Cluster, client: str) -> bool:
    """The operator takes that of Prometheus from the Config."""
    if client != "prometheus" or (config := kai_config(cluster)) is None or config.annotations[PARTIAL]:
        return client == "prometheus"
    prometheus = config["spec"]["prometheus"]
    return prometheus["enabled"].boolean(False) or bool(prometheus["externalPrometheusUrl"])


def _usage_window(cluster: Cluster, params: Field) -> Iterator[_BadValue]:
    window, size, start, cron = (
        params[key] for key in ("windowType", "windowSize", "tumblingWindowStartTime", "cronString")
    )
    yield from _one_of(window, _WINDOWS)
    if cluster.releases["kai"].has("prometheus-window-size"):
        if not _PROMETHEUS_DURATION.fullmatch(size.text):
            yield _BadValue(size, f"is {size.text}, which is not a duration", "write it like 1w, 10d or 1h30m")
    elif size and parse_duration(size.text) is None:
        yield _BadValue(
            size, f"is {size.text}, which {cluster.releases['kai']} cannot parse", "write it in hours, like 168h"
        )
    if start and not _TIMESTAMP.fullmatch(start.text):
        yield _BadValue(start, f"is {start.text}, which is not a time", "write it like 2025-01-06T00:00:00Z")
    if window.text == "tumbling" and not start:
        yield _BadValue(window, "is tumbling, with no time to start from", "set tumblingWindowStartTime")
    if window.text == "cron" and not _CRON.fullmatch(cron.text):
        message = f"is {cron.text}, which is not a schedule" if cron.text else "is missing from a cron window"
        yield _BadValue(cron, message, 'write five fields, like "0 0 * * 1"')
    if (seconds := parse_duration((interval := params["fetchInterval"]).text)) is not None and seconds <= 0:
        yield _BadValue(interval, f"is {interval.text}, which crashes the scheduler", "use more than 0")


def _budgets(budgets: Field) -> Iterator[_BadValue]:
    by_action, by_generator = (budgets[f"max{each}SearchDuration"].entries() for each in ("Action", "Generator"))
    least, most = budgets["minJobSearchDuration"], budgets["maxJobSearchDuration"]
    for name, at in by_action.items():
        if name not in _BUDGETED_ACTIONS:
            yield _BadValue(
                at, "is not an action that searches", did_you_mean(name, _BUDGETED_ACTIONS), may_be_new=True
            )
    for at in (*by_action.values(), *by_generator.values(), least, most):
        if _seconds(at.text) < 0:
            yield _BadValue(at, f"is {at.text}, which is negative", "use 0s or more")
    if 0 < _seconds(ceiling := most.text or _DEFAULT_JOB_BUDGET) <= _seconds(least.text):
        yield _BadValue(least, f"is {least.text}, and must be below maxJobSearchDuration", f"use less than {ceiling}")


def _seconds(text: str) -> float:
    return parse_duration(text) or 0


def _bounds(spec: Field) -> Iterator[_BadValue]:
    for at in spec["queueDepthPerAction"].entries().values():
        if (depth := at.integer(1)) < 1 and depth != -1:
            effect = "crashes the scheduler" if depth else "lets the action try no job"
            yield _BadValue(at, f"is {depth}, which {effect}", "use 1 or more, or -1 for every job")
    limit, ratio = spec["goMemLimit"], spec["goMemLimitRatio"]
    if (amount := parse_quantity(limit.text)) is not None and amount <= 0:
        yield _BadValue(limit, f"is {limit.text}, which is too low", "use more than 0")
    if ratio.value == 0:
        yield _BadValue(ratio, f"is {ratio.text}, which is too low", "use more than 0")


@rule(
    "shard-value-ignored",
    Severity.WARNING,
    summary="A KAI shard has a setting that its scheduler does not read, or replaces with another value.",
    reason="The scheduler starts, and at most logs a line.",
    sources=[
        "kai:pkg/scheduler/plugins/proportion/proportion.go",
        "kai:pkg/scheduler/plugins/minruntime/minruntime.go",
        "kai:pkg/scheduler/cache/usagedb/usagedb.go",
    ],
)
def value_ignored(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        yield from _findings(
            cluster,
            shard,
            _plugin_arguments(cluster, shard.spec),
            _usage_parameters(shard.spec["usageDBConfig"]),
            _generators(shard.spec["scenarioSearchBudgets"]["maxGeneratorSearchDuration"]),
        )


def _plugin_arguments(cluster: Cluster, spec: Field) -> Iterator[_BadValue]:
    plugins = cluster.releases["kai"].only(cluster.releases["kai"].product.plugins)
    if type(spec["kValue"].value) in (int, float):
        yield from _argument(spec["kValue"], plugins["proportion"].arguments["kValue"])
    for key, name in _MIN_RUNTIMES.items():
        yield from _argument(spec["minRuntime"][key], plugins["minruntime"].arguments[name])
    for plugin, known in plugins.items():
        for name, at in spec["plugins"][plugin]["arguments"].entries().items():
            if name in known.arguments:
                yield from _argument(at, known.arguments[name])
            else:
                fix = did_you_mean(name, known.arguments) if known.arguments else "remove it"
                yield _BadValue(at, f"is not an argument that {plugin} reads", fix, may_be_new=True)


def _argument(at: Field, argument: Argument) -> Iterator[_BadValue]:
    if not at:
        return
    # Unlike a flag, a plugin's duration may have days and weeks. Only its sign matters here.
    text = re.sub(r"(?<=[0-9.])[dw]", "h", at.text) if argument.type == "duration" else at.text
    if not _parses(text, argument):
        fix = did_you_mean(text, argument.choices) if argument.choices else _WRITE[argument.type]
        yield _BadValue(at, f"is {at.text or 'empty'}, so KAI uses {argument.default}", fix, bool(argument.choices))
    elif (least := argument.minimum) is not None and (parse_duration(text) or _number(text)) < least:
        yield _BadValue(at, f"is {at.text}, which KAI raises to {least:g}", f"use {least:g} or more")


def _number(text: str) -> float:
    return float(text) if _FLOAT.fullmatch(text) else 0


def _usage_parameters(usage: Field) -> Iterator[_BadValue]:
    params = usage["usageParams"]
    half_life, staleness = params["halfLifePeriod"], params["stalenessPeriod"]
    if _seconds(half_life.text) < 0:
        yield _BadValue(half_life, f"is {half_life.text}, so usage never decays", "use more than 0, or remove it")
    if 0 < _seconds(staleness.text) < _seconds(interval := params["fetchInterval"].text or _DEFAULT_FETCH_INTERVAL):
        yield _BadValue(staleness, f"is {staleness.text}, which KAI raises to fetchInterval", f"use {interval} or more")
    for key, window in (("cronString", "cron"), ("tumblingWindowStartTime", "tumbling")):
        if params[key].text and (used := params["windowType"].text or "sliding") != window and used in _WINDOWS:
            yield _BadValue(params[key], f"is not read for a {used} window", f"set windowType: {window}, or remove it")
    known = (*_QUERY_DURATIONS, *_METRICS)
    for key, at in params["extraParams"].entries().items() if usage["clientType"].text == "prometheus" else ():
        if key not in known:
            yield _BadValue(at, "is not read", did_you_mean(key, known), may_be_new=True)
        elif key in _QUERY_DURATIONS and parse_duration(at.text) is None:
            yield _BadValue(at, f"is {at.text or 'empty'}, so KAI uses its default", _WRITE["duration"])


def _generators(budgets: Field) -> Iterator[_BadValue]:
    for name, at in budgets.entries().items():
        if name not in _GENERATORS:
            yield _BadValue(at, "is not a generator", did_you_mean(name, _GENERATORS), may_be_new=True)
