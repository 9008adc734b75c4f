"""The scheduler's command line."""

from collections.abc import Iterator

from gangplan.catalogue import Flag
from gangplan.findings import Severity, did_you_mean, listing, nearest
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.effective import flag_value, parse_flag
from gangplan.schedulers.volcano.rules.scheduler.arguments import allowed_range, is_out_of_range
from gangplan.schedulers.volcano.rules.sources import CACHE_GO
from gangplan.schedulers.volcano.rules.wording import FORK, expected, in_other_versions
from gangplan.schedulers.volcano.view.arguments import split_names
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.view.cluster import Cluster
from gangplan.view.containers import Given

_OPTIONS = "volcano:cmd/scheduler/app/options/options.go"


def _known_flags(cluster: Cluster) -> Iterator[tuple[Scheduler, Given, Flag]]:
    """Without those whose value comes from the pod's environment."""
    for scheduler in schedulers(cluster):
        known = scheduler.release.only(scheduler.release.product.flags)
        literal = (each for each in scheduler.given if "$" not in (each.value or ""))
        yield from ((scheduler, each, known[each.name]) for each in literal if each.name in known)


@rule(
    "unknown-flag",
    Severity.ERROR,
    summary="The scheduler is given a flag that this version does not have.",
    reason="It prints its usage and exits, so nothing is scheduled.",
    sources=[_OPTIONS, "volcano:cmd/scheduler/main.go"],
)
def unknown_flag(cluster: Cluster) -> Findings:
    for scheduler in schedulers(cluster):
        release = scheduler.release
        known = release.only(release.product.flags)
        for each in scheduler.given:
            if each.name in known:
                continue
            written = each.name if each.name.startswith("-") else f"--{each.name}"
            if advice := in_other_versions(release.product.flags.get(each.name), release):
                fix = advice.fix
            elif " " in each.name:
                written, fix = f"{written.split()[0]} followed by a space", "join the flag and its value with ="
            elif match := nearest(each.name.lstrip("-"), known):
                fix = f"did you mean --{match}?"
            else:
                fix = FORK
            message = f"the scheduler of {release} has no flag {written}, so it exits at start"
            yield FindingAt(each.at, message, fix, unknown_to=None if advice or " " in each.name else release)


@rule(
    "invalid-flag-value",
    Severity.ERROR,
    summary="A flag of the scheduler has a value that it cannot use as it is meant.",
    reason="A value of the wrong type ends the process. An unknown choice, or a word after a boolean, is passed over.",
    sources=[_OPTIONS],
)
def invalid_flag_value(cluster: Cluster) -> Findings:
    for _, each, flag in _known_flags(cluster):
        if each.value is None or (value := parse_flag(each.value, flag)) is None:
            message = f"--{each.name} is {each.value or 'empty'}, not {expected(flag)}, so the scheduler exits at start"
            yield FindingAt(each.at, message, f"give it {expected(flag)}")
        elif GO_BOOLEANS.get(each.stray) is False:
            message = f"--{each.name} is on: a boolean flag does not take the {each.stray} that follows it"
            yield FindingAt(each.at, message, f"write --{each.name}={each.stray}")
        elif flag.choices and value and value not in flag.choices:
            message = f"--{each.name} is {value}, which acts as {flag.default}"
            yield FindingAt(each.at, message, did_you_mean(value, flag.choices), unknown_to=cluster.releases["volcano"])
        elif not flag.choices and is_out_of_range(value, flag):
            message = f"--{each.name} is {value}, which is out of range"
            yield FindingAt(each.at, message, f"use {allowed_range(flag)}", Severity.WARNING)
        elif each.name == "scheduler-name" and "," in value:
            message = f"--scheduler-name does not split at commas, so the scheduler answers only to {value}"
            yield FindingAt(each.at, message, "give the flag once for each name")
        elif each.name == "feature-gates":
            for gate in split_names(value):
                if gate.partition("=")[2].strip() not in GO_BOOLEANS:
                    message = f"feature gate {gate} is neither true nor false, so the scheduler exits at start"
                    yield FindingAt(each.at, message, f"write {gate.partition('=')[0]}=true")


@rule(
    "node-selector-misread",
    Severity.ERROR,
    summary="The scheduler's --node-selector does not select what it seems to.",
    reason="Entries are key:value, and any other is dropped. A node needs to match only one of them.",
    sources=[CACHE_GO, "volcano:pkg/scheduler/cache/util.go"],
)
def node_selector(cluster: Cluster) -> Findings:
    for scheduler in schedulers(cluster):
        given = scheduler.flags.get("node-selector", ())
        entries = [(entry, at) for text, at in given if "$" not in text for entry in split_names(text)]
        keys = sorted({entry.partition(":")[0] for entry, _ in entries if entry.partition(":")[2]})
        for entry, at in entries:
            if not entry.partition(":")[2]:
                effect = "" if keys else ", and the scheduler uses every node"
                fix = f"write {entry.replace('=', ':', 1) if '=' in entry else 'it as key:value'}"
                yield FindingAt(at, f"--node-selector drops {entry}, which is not key:value{effect}", fix)
        if len(keys) > 1:
            message = f"--node-selector takes a node that matches any one of {listing(keys)}, not all of them"
            fix = "select by one label that only the wanted nodes have"
            yield FindingAt(entries[-1][1], message, fix, Severity.WARNING)


@rule(
    "flag-without-effect",
    Severity.WARNING,
    summary="A flag of the scheduler is overridden, by another flag or by a default.",
    reason="The last value of a repeated flag wins, and the minimum percentage bounds only the automatic one. A Job "
    "or PodGroup without a queue is given the one named default before the scheduler sees it.",
    sources=[_OPTIONS, "volcano:pkg/scheduler/util/scheduler_helper.go"],
)
def flag_without_effect(cluster: Cluster) -> Findings:
    for scheduler, each, flag in _known_flags(cluster):
        last = scheduler.flag(each.name) or each
        if last.value != each.value and flag.type != "names" and each.name != "scheduler-name":
            yield FindingAt(each.at, f"--{each.name}={each.value} is overridden by a later {last.value}", "keep one")
        elif each.name == "minimum-percentage-nodes-to-find" and flag_value(scheduler, "percentage-nodes-to-find") > 0:
            message = f"--{each.name} has no effect while --percentage-nodes-to-find is above 0"
            yield FindingAt(each.at, message, "remove it")
        elif each.name == "default-queue" and each.value not in (None, flag.default):
            message = f"--default-queue={each.value} moves no job: one that names no queue still goes to {flag.default}"
            yield FindingAt(each.at, message, f"remove it, and name the queue {each.value} on each job")
