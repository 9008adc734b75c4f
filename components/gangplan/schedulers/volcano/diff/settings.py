"""The meaning of the objects that configure Volcano: what is in effect, in place of the text that sets it."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from gangplan.catalogue import Release
from gangplan.diff.defaults import maps_at
from gangplan.diff.edits import Edit, Name
from gangplan.diff.meaning import NULL, Body
from gangplan.diff.scheduler import CONF, FLAGS
from gangplan.diff.vocabulary import without_bookkeeping
from gangplan.schedulers.volcano.analysis.effective import effective_flags, effective_policy, parse_flag
from gangplan.schedulers.volcano.names import CONTROLLER_CONF
from gangplan.schedulers.volcano.view.deployments import Scheduler
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.source.reader import read_text
from gangplan.source.tree import plain, value_at

_POD = ("spec", "template", "spec")
_SET_THROUGH_VALUES = ("affinity", "imagePullSecrets", "nodeSelector", "tolerations")


def put_conf(body: Body, conf: SchedulerConf, *, defaults: bool) -> None:
    holder, key = conf.file.text.path
    del body[str(holder)][key]
    policy = effective_policy(conf, defaults=defaults, secrets=True)
    # One line, so that the order of actions and of plugins reads as a whole.
    policy["actions"] = ", ".join(policy["actions"])
    policy["tiers"] = " | ".join(", ".join(tier) for tier in policy["tiers"])
    body[CONF] = policy | _beyond_the_policy(conf.in_effect)


def _beyond_the_policy(conf: SchedulerConf) -> Body:
    """A fork or a plugin file may well have what the catalogue lacks, and each use of a plugin has its own switches."""
    unknown = {
        use.name: {"tier": use.tier + 1, "position": position, **plain(use.entry.raw)}
        for tier in conf.tiers
        for position, use in enumerate(tier, start=1)
        if use.name and not use.known
    }
    repeated = [use for use in conf.uses if use.known and conf.plugins[use.name] is not use]
    actions = {
        name: {"position": position, "arguments": plain(conf.action_settings(name).written.raw)}
        for position, name in enumerate(conf.actions, start=1)
        if name and name not in conf.known_actions
    }
    found = {
        "unknown plugin": {Name(name): entry for name, entry in unknown.items()},
        "unknown action": {Name(name): entry for name, entry in actions.items()},
        "earlier use of": {f"{use.name} in tier {use.tier + 1}": dict(use.switches) for use in repeated},
    }
    return {key: entries for key, entries in found.items() if entries}


def put_flags(body: Body, scheduler: Scheduler, *, defaults: bool) -> None:
    assert scheduler.container is not None
    container = value_at(body, scheduler.container.path)
    program = scheduler.container["command"][0].text
    if not program or "vc-scheduler" in PurePosixPath(program).name:
        container["command"] = None if program in ("", "vc-scheduler", "/vc-scheduler") else [program]
        container.pop("args", None)
    flags = effective_flags(scheduler, defaults=defaults) | dict(_flags_not_understood(scheduler))
    body[FLAGS] = {f"--{name}": value for name, value in flags.items()}


def put_discovery(body: Body) -> None:
    text = value_at(body, ("data", CONTROLLER_CONF))
    if isinstance(text, str) and not (parsed := read_text(text)).findings:
        body["data"][CONTROLLER_CONF] = plain(next(iter(parsed.documents), None))


def drop_chart_defaults(values: Body, release: Release) -> None:
    for name, section in release.product.chart_values.items():
        for written in maps_at(values, name):
            for key, value in list(written.items()):
                value = without_bookkeeping(value) if isinstance(value, dict) else value
                field = section.fields.get(key)
                is_empty = value == {} or (value in ([], NULL) and field and field.type in ("list", "map"))
                written[key] = None if is_empty or (field and value == field.default) else value


def is_set_through_values(edit: Edit) -> bool:
    """Whether a spec decides this about an object that Volcano's chart makes. The rest is the chart's own."""
    path = edit.path
    if path[:3] == _POD:
        return path[3] in _SET_THROUGH_VALUES or (path[3] == "containers" and path[5:6] in (("image",), ("resources",)))
    return path[0] in (CONF, FLAGS) or path[:2] in (("spec", "replicas"), ("data", CONTROLLER_CONF))


def _flags_not_understood(scheduler: Scheduler) -> Iterator[tuple[str, Any]]:
    """An unknown or mistyped flag makes the scheduler exit, so it must show as a change."""
    known = scheduler.release.only(scheduler.release.product.flags)
    for name, given in scheduler.flags.items():
        if name not in known or any(parse_flag(text, known[name]) is None for text, _ in given):
            yield name, ",".join(text for text, _ in given)
