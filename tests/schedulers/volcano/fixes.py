"""Follows a fix about eviction to the letter."""

import re
from copy import deepcopy

from gangplan.explain import Focus, explain_cluster
from gangplan.plan import plan_value

CHART_POLICY = {
    "actions": ["enqueue", "allocate", "backfill"],
    "tiers": [
        ["priority", "gang", "conformance"],
        ["overcommit", "drf", "predicates", "proportion", "nodeorder", "binpack"],
    ],
    "plugins": {"gang": {"enablePreemptable": False}, "drf": {"enablePreemptable": False}},
}


def scope_of(spec, scope):
    cluster = plan_value(spec).cluster
    [evictions] = explain_cluster(cluster, Focus.on(cluster)).evictions
    return getattr(evictions, scope)


def followed(spec, scope):
    """The spec after the first fix that `explain` gives for `inside_queue` or `across_queues`."""
    fix, spec = scope_of(spec, scope).held_back_by[0].fix, deepcopy(spec)
    for edit in fix.split("; "):
        _edit(spec["policies"]["default"], edit)
    return spec


def _edit(policy, edit):
    actions, tiers, plugins = policy["actions"], policy["tiers"], policy.setdefault("plugins", {})
    if found := re.fullmatch(r"add (\w+) to actions", edit):
        actions.append(found[1])
    elif found := re.fullmatch(r"replace (\w+) with (\w+) in actions", edit):
        actions[actions.index(found[1])] = found[2]
    elif edit.startswith("remove enqueue"):
        actions.remove("enqueue")
    elif found := re.match(r"set (\w+): false on (\w+)", edit):
        plugins.setdefault(found[2], {})[found[1]] = False
    elif found := re.fullmatch(r"remove (\w+) from (\w+)", edit):
        del plugins[found[2]][found[1]]
    elif found := re.fullmatch(r"add (\w+) .*to the first tier", edit):
        tiers[0].append(found[1])
    else:
        names = re.split(", | and ", re.fullmatch(r"put (.*) in the first tier", edit)[1])
        tiers[1:] = [[name for name in tier if name not in names] for tier in tiers[1:]]
        tiers[0] += [name for name in names if name not in tiers[0]]
