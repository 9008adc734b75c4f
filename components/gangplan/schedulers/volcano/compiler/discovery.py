"""The settings by which Volcano's controller makes HyperNodes from node labels."""

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.compiler.templates import fill
from gangplan.findings import listing
from gangplan.schedulers.volcano.names import CONTROLLER_CONF, LONGEST_DISCOVERED_NAME
from gangplan.source.tree import KeyPath
from gangplan.spec import Volcano
from gangplan.spec.rules import INVALID_VALUE, MANUAL_STEP, UNSUPPORTED_KEY


def configure_discovery(compilation: Compilation, volcano: Volcano) -> None:
    """The controller's ConfigMap belongs to Volcano's chart, so the settings travel as chart values."""
    report = compilation.report
    topologies = {
        name: topology
        for name, topology in compilation.topologies_on("volcano").items()
        if topology.hyper_nodes == "discovery" and topology.tiered_levels and not topology.external
    }
    if not topologies:
        return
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
