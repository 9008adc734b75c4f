"""Offers the components to Pulumi programs in any language."""

from importlib.metadata import version

from pulumi.provider.experimental import component_provider_host

from gangplan import Queue, RayWorkload, Scheduling, SchedulingPolicy, Topology, VolcanoScheduler, Workload

component_provider_host(
    name="gangplan",
    version=version("gangplan"),
    components=[Scheduling, Queue, SchedulingPolicy, Topology, VolcanoScheduler, Workload, RayWorkload],
)
