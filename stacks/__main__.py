"""Each stack deploys the spec that has its name."""

from pathlib import Path

import pulumi

import gangplan

if not pulumi.Config("kubernetes").get("context"):
    raise pulumi.RunError("this stack would deploy to whichever cluster is current: set kubernetes:context")

spec_file = Path(__file__).with_name(f"{pulumi.get_stack()}.yaml")
scheduling = gangplan.Scheduling("scheduling", {"spec_file": str(spec_file)})

pulumi.export("queues", scheduling.queues)
pulumi.export("workloads", scheduling.workloads)
pulumi.export("chartValues", scheduling.chart_values_by_scheduler)
pulumi.export("volcanoChartValues", scheduling.chart_values)  # the older name, whichever scheduler the stack has
