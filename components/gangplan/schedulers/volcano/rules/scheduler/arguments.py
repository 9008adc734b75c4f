"""Every argument of every plugin and action, and the metrics, against the catalogue."""

from collections.abc import Iterator
from typing import NamedTuple

from gangplan.catalogue import Argument
from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.go_values import parse_duration
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.rules.scheduler.advice import about_argument, about_key, says_off, unread_keys
from gangplan.schedulers.volcano.rules.sources import BINPACK_GO, DEVICESHARE_GO, OVERCOMMIT_GO, SCORING_GO
from gangplan.schedulers.volcano.rules.wording import Advice, expected, shown, value_text
from gangplan.schedulers.volcano.view.arguments import Arguments, Setting, is_acceptable
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster

_READERS = "volcano:pkg/scheduler/framework/arguments.go"


class Reader(NamedTuple):
    name: str
    arguments: Arguments
    conf: SchedulerConf
    use: PluginUse | None = None


def _readers(cluster: Cluster) -> Iterator[Reader]:
    for conf in scheduler_confs(cluster):
        yield from (Reader(use.name, use.settings, conf, use) for use in conf.uses if use.known)
        yield from (Reader(name, conf.action_settings(name), conf) for name in conf.known_actions)
        if conf.is_readable:
            yield Reader("metrics", conf.metrics, conf)


def _known(cluster: Cluster) -> Iterator[tuple[Reader, str, Setting, Argument]]:
    for reader in _readers(cluster):
        yield from ((reader, key, each, each.argument) for key, each in reader.arguments.walk() if each.argument)


@rule(
    "unknown-argument",
    Severity.ERROR,
    summary="A plugin or action is given an argument that it does not read in this version of Volcano.",
    reason="Each one looks up the keys that it knows. Any other key is dropped without a log line.",
    sources=[_READERS],
)
def unknown_argument(cluster: Cluster) -> Findings:
    for reader in _readers(cluster):
        unread = ((key, each) for key, each in reader.arguments.walk() if not each.is_read)
        advised = ((key, each.field, advice) for key, each in unread if (advice := _advice(reader, each)))
        yield from unread_keys(reader.name, advised, reader.conf, reader.use)


def _advice(reader: Reader, setting: Setting) -> Advice | None:
    if setting.argument and (list_key := setting.argument.listed_in):
        if setting.among[list_key].is_mistyped:
            return None
        name = setting.key.removeprefix(f"{list_key}.")
        return Advice(f"{list_key} does not list {name}", f"add {name} to {list_key}")
    is_argument = setting.among is reader.arguments and reader.name != "metrics"
    return about_argument(setting, reader.use) if is_argument else about_key(setting)


@rule(
    "argument-wrong-type",
    Severity.ERROR,
    summary="An argument's value has a type that its reader does not take.",
    reason="Volcano converts nothing: a quoted number, or 10.0 for a whole number, gives the default or a crash.",
    sources=[_READERS, "volcano:pkg/scheduler/plugins/usage/usage.go"],
)
def wrong_type(cluster: Cluster) -> Findings:
    for reader, key, setting, argument in _known(cluster):
        is_bad_duration = argument.type == "duration" and setting.typed and parse_duration(setting.typed) is None
        if setting.is_mistyped or is_bad_duration:
            crashes = setting.is_mistyped and argument.mistyped in ("crash", "exit")
            effect = "the scheduler crashes" if crashes else _fallback(setting)
            message = f"{key} of {reader.name} is {shown(setting.field)}, not {expected(argument)}, so {effect}"
            is_quoted = isinstance(setting.field.value, str) and argument.type in ("int", "float", "bool")
            fix = f"write {expected(argument)}{', without quotes' if is_quoted else ''}"
            is_harmless = not crashes and says_off(setting.field) and setting.value == 0
            yield FindingAt(setting.field, message, fix, Severity.INFO if is_harmless else None)


def _fallback(setting: Setting) -> str:
    is_one_value = isinstance(setting.value, str | int | float)
    return f"{value_text(setting.value)} is used" if is_one_value else "it is ignored"


@rule(
    "argument-out-of-range",
    Severity.ERROR,
    summary="An argument's value is outside its range, or is not one of its choices.",
    reason="Volcano puts the default in its place, or uses it as it is: a negative weight turns a score around.",
    sources=[BINPACK_GO, OVERCOMMIT_GO],
)
def out_of_range(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    for reader, key, setting, argument in _known(cluster):
        if (value := setting.typed) in (None, ""):
            continue
        subject = f"{key} of {reader.name} is {setting.field.text}"
        if argument.choices and not is_acceptable(value, argument):
            effect = _fallback(setting) if argument.resets else "it is ignored"
            message = f"{subject}, which is unknown, so {effect}"
            yield FindingAt(setting.field, message, did_you_mean(value, argument.choices), unknown_to=volcano)
        elif argument.resets and not is_acceptable(value, argument):
            message = f"{subject}, so {_fallback(setting)} instead"
            yield FindingAt(setting.field, message, f"use {allowed_range(argument)}")
        elif is_out_of_range(value, argument):
            effect = "which turns the score around" if key.endswith("weight") else "which is out of range"
            yield FindingAt(setting.field, f"{subject}, {effect}", f"use {allowed_range(argument)}", Severity.WARNING)
        elif argument.type == "duration" and (seconds := parse_duration(value)) is not None and seconds <= 0:
            yield FindingAt(setting.field, f"{subject}, which is no time at all", "use a longer time", Severity.WARNING)


def is_out_of_range(value: float, argument: Argument) -> bool:
    return not is_acceptable(value, argument) or (argument.maximum is not None and value > argument.maximum)


def allowed_range(argument: Argument) -> str:
    return f"{argument.minimum} or more" if argument.maximum is None else f"{argument.minimum} to {argument.maximum}"


@rule(
    "argument-needs-another",
    Severity.WARNING,
    summary="An argument is set, but the one that it depends on is off.",
    reason="The feature that it tunes stays off, often because its weight is 0 unless it is given.",
    sources=[DEVICESHARE_GO, SCORING_GO, "volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def needs_another(cluster: Cluster) -> Findings:
    for reader in _readers(cluster):
        waiting: dict[str, list[tuple[str, Setting]]] = {}
        for key, setting in sorted(reader.arguments.walk(), key=lambda each: each[0]):
            if (needed := setting.argument and setting.argument.needs) and _waits_for(needed, setting, reader):
                waiting.setdefault(key.removesuffix(setting.key) + needed, []).append((key, setting))
        for needed, group in waiting.items():
            has, at = f"{reader.name} has {listing(key for key, _ in group)}", group[0][1].field
            if needed == "deviceshare.ScheduleWeight" and _orders_cards(reader.arguments):
                message = f"{has}, which orders the cards inside a node, but scores no node without {needed}"
                yield FindingAt(at, message, f"set {needed} if it should choose among nodes too", Severity.INFO)
            else:
                yield FindingAt(at, f"{has}, but that part is off without {needed}", f"set {needed} too")


def _orders_cards(deviceshare: Arguments) -> bool:
    has_vgpus = deviceshare["deviceshare.VGPUEnable"].value and deviceshare.release.has("vgpu-card-order")
    return bool(has_vgpus or deviceshare["deviceshare.AscendHAMiVNPUEnable"].value)


def _waits_for(needed: str, setting: Setting, reader: Reader) -> bool:
    """Not if the other one is written: then it is off on purpose, or is a finding of its own."""
    is_changed = setting.value != setting.among.unwritten[setting.key].value
    is_switched_on = reader.use is not None and bool(reader.use.entry[needed])
    return is_changed and not setting.among[needed].field and not is_switched_on
