"""Topologies: one object on KAI, and on Volcano a tree of HyperNodes or the settings that discover one."""

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.compiler.templates import fill
from gangplan.findings import listing
from gangplan.schedulers.volcano.compiler.hypernodes import generate_hypernodes
from gangplan.schedulers.volcano.names import CONTROLLER_CONF, LONGEST_DISCOVERED_NAME
from gangplan.source.tree import KeyPath
from gangplan.spec import Spec, Topology, Volcano
from gangplan.spec.rules import INVALID_VALUE, MANUAL_STEP, UNSUPPORTED_KEY


def topologies_on(spec: Spec, kind: str) -> dict[str, Topology]:
    return {name: topology for name, topology in sorted(spec.topologies.items()) if topology.scheduler in (None, kind)}


def compile_topologies(compilation: Compilation) -> None:
    spec, discovered = compilation.spec, {}
    for name, topology in sorted(spec.topologies.items()):
        entry = ("topologies", name)
        if topology.scheduler and not compilation.has_scheduler(topology.scheduler, (*entry, "scheduler")):
            continue
        if compilation.is_external(topology, entry, may_have=("levels", "scheduler")):
            continue
        if spec.kai and topology.scheduler != "volcano":
            _emit_kai_topology(compilation, name, topology, aliases=spec.kai.upstream.has("level-aliases"))
        if not spec.volcano or topology.scheduler == "kai":
            compilation.refuse_keys(topology, entry, ["hyperNodes"], "exists only on Volcano")
        elif not topology.tiered_levels:
            message = f"topology {name} has no level above the host, and a single host is not a HyperNode"
            compilation.report.add(INVALID_VALUE, (*entry, "levels"), message, "add a level such as a rack")
        elif topology.hyper_nodes == "generate":
            generate_hypernodes(compilation, spec.volcano, name, topology)
        elif topology.hyper_nodes == "discovery":
            discovered[name] = topology
    if spec.volcano and discovered:
        _configure_discovery(compilation, spec.volcano, discovered)


def _emit_kai_topology(compilation: Compilation, name: str, topology: Topology, *, aliases: bool) -> None:
    entry = ("topologies", name)
    compilation.emit(
        "kai-topology",
        entry,
        origins={("spec",): entry},
        name=name,
        annotations=ignore_annotations(topology.ignore),
        levels=topology.levels,
        aliases=aliases,
    )


def _configure_discovery(compilation: Compilation, volcano: Volcano, topologies: dict[str, Topology]) -> None:
    """The controller's ConfigMap belongs to Volcano's chart, so the settings travel as chart values."""
    report = compilation.report
    for name in topologies:
        if not volcano.upstream.has("label-discovery"):
            message = f"discovery by label needs {volcano.upstream.needs('label-discovery')}"
            report.add(UNSUPPORTED_KEY, ("topologies", name, "hyperNodes"), message, "use hyperNodes: generate")
        elif len(name) > LONGEST_DISCOVERED_NAME:
            message = f"discovery skips {name}: its name is longer than {LONGEST_DISCOVERED_NAME} characters"
            report.add(INVALID_VALUE, ("topologies", name), message, "shorten the name")
    entry: KeyPath = ("topologies", next(iter(topologies)))
    compilation.emit(
        "config-map",
        entry,
        owner=Owner.CHART,
        name=f"{volcano.release}-controller-configmap",
        namespace=volcano.namespace,
        annotations=ignore_annotations(*(topology.ignore for topology in topologies.values())),
        data={CONTROLLER_CONF: fill("controller-conf", topologies=topologies.items())},
    )
    message = f"Volcano's controller discovers {listing(topologies)} only once its chart has our values"
    fix = "give Volcano's chart what gangplan render --format values prints, or the component's chart_values"
    report.add(MANUAL_STEP, (*entry, "hyperNodes"), message, fix)
