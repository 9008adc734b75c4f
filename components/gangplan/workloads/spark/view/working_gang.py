"""An application works only once an executor runs beside its driver, though the gang is the driver alone."""

from copy import deepcopy
from dataclasses import replace

from gangplan.view.integration import Integration
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role
from gangplan.workloads.spark.view.pods import DRIVER, EXECUTOR


class DriverAndExecutors(Integration):
    def working_gang(self, group: PodGroup) -> tuple[tuple[Role, ...], PodGroup] | None:
        """A subgroup of executors must fit whole."""
        roles = [role for role in self.workload.roles if role.count]
        if [role.name for role in roles] != [DRIVER, EXECUTOR] or group.spec["minMember"].integer(1) > 1:
            return None
        body, executors = deepcopy(group.body), 1
        for policy in (each for each in group.spec["subGroupPolicy"] if each["name"].text == EXECUTOR):
            executors = min(max(policy["subGroupSize"].integer(1), 1), roles[1].count)
        for leaf in (each for each in PodGroup(body, {}).spec["subGroups"] if each["name"].text == EXECUTOR):
            leaf.raw["minMember"] = 1
        body["spec"]["minMember"] = 1 + executors
        return (roles[0], replace(roles[1], count=executors)), replace(group, body=body)
