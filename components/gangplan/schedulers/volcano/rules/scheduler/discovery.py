"""How Volcano's controller is told to make HyperNodes."""

import re
from itertools import pairwise

from gangplan.catalogue import Argument
from gangplan.findings import Severity, did_you_mean
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.names import CONTROLLER_CONF, DISCOVERY_SOURCE, HYPERNODE, LONGEST_DISCOVERED_NAME
from gangplan.schedulers.volcano.rules.scheduler.advice import about_key
from gangplan.schedulers.volcano.rules.wording import expected, shown, together
from gangplan.schedulers.volcano.view.arguments import Arguments
from gangplan.schedulers.volcano.view.controller import controller_confs
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import label_pairs
from gangplan.view.origins import is_from_server

_LOADER = "volcano:pkg/controllers/hypernode/config/loader.go"
_LABEL = "volcano:pkg/controllers/hypernode/discovery/label/label.go"
_DISCOVERED_NAME = re.compile(r"hypernode-.+-tier\d+-\w{5}")
_NEEDED = {"label": "networkTopologyTypes", "ufm": "endpoint"}


@rule(
    "discovery-conf-misread",
    Severity.ERROR,
    summary="The controller's configuration does not parse, or has a key or a type that it does not know.",
    reason="The controller drops an unknown key, and starts no discovery from a file that it cannot decode.",
    sources=[_LOADER, "volcano:pkg/controllers/hypernode/api/types.go"],
)
def misread(cluster: Cluster) -> Findings:
    release = cluster.releases["volcano"]
    for conf in controller_confs(cluster):
        if conf.file and (error := conf.file.syntax_error):
            yield FindingAt(conf.file.line_of(error), f"{CONTROLLER_CONF} is not YAML: {error.message}", error.fix)
        elif conf.root and not isinstance(conf.root.raw, dict):
            message = f"{CONTROLLER_CONF} holds {shown(conf.root)}, not a map, so discovery never starts"
            fix = "give custom.controller_config_override to the chart as a map, without a |"
            yield FindingAt(conf.root, message, fix)
        settings = [each for _, each in Arguments(conf.root, release.product.discovery, release).walk()]
        unread = ((each.key, each.field, about_key(each)) for each in settings if not each.argument)
        yield from together("the controller", release, unread)
        for each in settings:
            if each.argument and each.field and each.is_mistyped:
                message = f"{each.key} is {shown(each.field)}, not {expected(each.argument)}, so nothing is discovered"
                yield FindingAt(each.field, message, f"write {expected(each.argument)}")


@rule(
    "discovery-never-runs",
    Severity.ERROR,
    summary="A source of HyperNodes is not enabled, is unknown to this version, or lacks what it needs.",
    reason="A source is off unless it says enabled: true, and only the first enabled entry for each source is used.",
    sources=["volcano:pkg/controllers/hypernode/discovery/manager.go", _LABEL],
)
def never_runs(cluster: Cluster) -> Findings:
    release = cluster.releases["volcano"]
    source = release.product.discovery["networkTopologyDiscovery"]
    known = source.fields
    for conf in controller_confs(cluster):
        for entry in conf.sources:
            name = entry["source"].text
            if not entry.entries() or _has_strays(entry, source):
                continue
            if not entry["enabled"]:
                message = f"discovery from {name} is off, as the entry does not say enabled: true"
                yield FindingAt(entry, message, "add enabled: true", Severity.WARNING)
            elif not entry["enabled"].boolean(False):
                continue
            elif name not in known["source"].choices:
                message = f"{release} has no discovery source {name or 'without a name'}"
                fix = did_you_mean(name, known["source"].choices)
                yield FindingAt(entry["source"], message, fix, unknown_to=release)
            elif name == "label" and not release.has("label-discovery"):
                message = f"the source label crashes the controller of {release}"
                fix = f"write the HyperNodes out, or run {release.needs('label-discovery')}"
                yield FindingAt(entry["source"], message, fix)
            elif conf.running[name].path != entry.path:
                yield FindingAt(entry, f"only the first enabled entry for {name} is used", "merge the entries")
            elif not entry["config"][needed := _NEEDED[name]] and not _has_strays(entry["config"], known["config"]):
                yield FindingAt(entry["config"], f"discovery from {name} has no config.{needed}", f"add {needed}")


def _has_strays(field: Field, known: Argument) -> bool:
    """An unknown key may be the missing one misspelt, and is a finding of its own."""
    return not set(field.entries()) <= set(known.fields)


@rule(
    "discovery-levels-wrong",
    Severity.ERROR,
    summary="The node labels for discovery give no tree, or another tree than the one they list.",
    reason="They go from the top level down. The last is always discarded, and a faulty list is skipped.",
    sources=[_LABEL],
)
def levels_wrong(cluster: Cluster) -> Findings:
    for conf in controller_confs(cluster) if cluster.releases["volcano"].has("label-discovery") else ():
        for name, levels in conf.label_topologies.items():
            if all(level["nodeLabel"].text for level in levels) and (finding := _finding_about(cluster, name, levels)):
                yield finding


def _finding_about(cluster: Cluster, name: str, levels: Field) -> FindingAt | None:
    labels = [level["nodeLabel"].text for level in levels]
    reorder = f"list the labels from the widest to the narrowest, with {HOSTNAME} last"
    if len(name.encode()) > LONGEST_DISCOVERED_NAME:
        message = f"discovery skips {name}, whose name is over {LONGEST_DISCOVERED_NAME} bytes"
        return FindingAt(levels, message, "shorten the name")
    if len(set(labels)) < len(labels):
        return FindingAt(levels, f"discovery skips {name}, which lists a label twice", "list each label once")
    if HOSTNAME in labels[:-1]:
        return FindingAt(levels, f"{name} has {HOSTNAME} above {labels[-1]}, so its tree is upside down", reorder)
    if labels and labels[-1] != HOSTNAME:
        message = f"discovery discards the last label of {name}, so {labels[-1]} makes no HyperNodes"
        return FindingAt(levels[len(labels) - 1], message, f"add nodeLabel: {HOSTNAME} as the last entry")
    if len(labels) == 1:
        return FindingAt(levels, f"{name} has no label above {HOSTNAME}, so it makes no HyperNodes", reorder)
    for upper, lower in pairwise(labels[:-1]):
        pairs = label_pairs(cluster, upper, lower)
        if len({above for above, _ in pairs}) == len(pairs) > len({below for _, below in pairs}):
            message = f"{name} has {upper} above {lower}, but on the nodes it is the narrower one"
            return FindingAt(levels, message, reorder)
    return None


@rule(
    "hypernode-claimed-by-discovery",
    Severity.ERROR,
    summary="A hand-written HyperNode carries the label that marks discovered ones.",
    reason="The controller deletes every HyperNode with that label that its source did not produce.",
    sources=["volcano:pkg/controllers/hypernode/hypernode_controller.go"],
)
def claimed_by_discovery(cluster: Cluster) -> Findings:
    running = {source for conf in controller_confs(cluster) for source in conf.running}
    for hypernode in cluster.of_kind(HYPERNODE):
        source = hypernode.labels[DISCOVERY_SOURCE]
        if source.text and not is_from_server(hypernode) and not _DISCOVERED_NAME.fullmatch(hypernode.name):
            message = f"{hypernode.name} has {DISCOVERY_SOURCE}: {source.text}, so that source's discovery deletes it"
            yield FindingAt(source, message, "remove the label", None if source.text in running else Severity.WARNING)
