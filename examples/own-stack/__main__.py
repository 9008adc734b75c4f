import pulumi
from pulumi_kubernetes.helm.v3 import Release

import gangplan
from gangplan.components import VolcanoArgs

volcano: VolcanoArgs = {"version": "v1.15.1"}

# Volcano's controller will make the HyperNodes, so this topology is only settings for the chart.
fabric = gangplan.Topology(
    "fabric",
    {"volcano": volcano, "levels": [{"name": "rack", "label": "example.com/rack"}], "hyper_nodes": "discovery"},
)

release = Release(
    "volcano",
    name="volcano",
    chart=pulumi.Config().require("chart"),
    namespace="volcano-system",
    create_namespace=True,
    values=fabric.chart_values,
)

# The chart brings the Queue CRD.
after_chart = pulumi.ResourceOptions(depends_on=[release])
research = gangplan.Queue("research", {"volcano": volcano, "limit": {"nvidia.com/gpu": 32}}, after_chart)
vision = gangplan.Queue("vision", {"volcano": volcano, "parent": research.name}, after_chart)

pulumi.export("rackTier", fabric.tiers["rack"])
pulumi.export("visionLabels", vision.labels)
