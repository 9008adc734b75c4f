"""Node pools, each with a scheduler of its own. Names and values are a SchedulingShard's, and the rules check them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from gangplan.spec.base import Model
from gangplan.spec.scheduling import Int32, Labelled
from gangplan.spec.values import LabelValue, Number, Quantity, Text

LONGEST_NAME = 49
"""With the prefix that the operator adds, it must name a Service."""

Strategy = Literal["pack", "binpack", "spread"]


class Strategies(Model):
    gpu: Strategy | None = Field(None, description="For pods with GPUs.")
    cpu: Strategy | None = Field(None, description="For the others.")


def _strategy_form(value: Any) -> str:
    return "<by resource>" if isinstance(value, Mapping | Strategies) else "<word>"


PlacementStrategy = Annotated[
    Annotated[Strategy, Tag("<word>")] | Annotated[Strategies, Tag("<by resource>")], Discriminator(_strategy_form)
]


class TimeBasedFairShare(Model):
    """A queue that has used much of late gets less of what is over quota. Its past use comes from a database."""

    client_type: Text = Field("prometheus", description="The kind of database.")
    connection_string: Any = Field(
        None, description="Its address, or {fromEnv: NAME}. Left out, the installation's Prometheus."
    )
    connection_string_env_var: Text | None = Field(None, description="A variable of the scheduler that holds it.")
    window_type: Literal["sliding", "tumbling", "cron"] | None = Field(
        None, description="Whether the window slides, which is the default, or starts afresh at fixed times."
    )
    window_size: Text | None = Field(None, description="How far back use counts. By default a week.")
    half_life_period: Text | None = Field(None, description="Use of this age counts half. Left out, all counts alike.")
    tumbling_window_start_time: Text | None = Field(None, description="When the first tumbling window starts.")
    cron_string: Text | None = Field(None, description="When each cron window starts.")
    fetch_interval: Text | None = Field(None, description="How often the database is read. By default 1m.")
    staleness_period: Text | None = Field(None, description="How long a reading stays valid. By default 5m.")
    wait_timeout: Text | None = Field(None, description="How long to wait for the first reading. By default 1m.")
    extra_params: dict[Text, Text] = Field(default_factory=dict, description="The client's own, such as metric names.")


class PoolAction(Model):
    enabled: bool | None = Field(None, description="Whether it runs.")
    priority: Int32 | None = Field(None, description="Higher goes first.")


class PoolPlugin(PoolAction):
    arguments: dict[Text, Text] | None = Field(None, description="They replace all that the pool's other keys give it.")


class SearchBudgets(Model):
    max_action_search_duration: dict[Text, Text] = Field(default_factory=dict, description="By action, or default.")
    max_generator_search_duration: dict[Text, Text] = Field(
        default_factory=dict, description="By generator, or default."
    )
    max_job_search_duration: Text | None = Field(None, description="The most for one waiting job.")
    min_job_search_duration: Text | None = Field(None, description="The least for one waiting job.")


class Pool(Labelled):
    """A SchedulingShard. It sees only the nodes, queues and workloads that carry its label."""

    partition_label_value: LabelValue | None = Field(
        None, description="Its nodes' value of the pool label. By default its name, and none for the pool default."
    )
    managed_by: Literal["gangplan", "chart"] = Field(
        "gangplan", description="Who emits it. The scheduler's chart can make only the pool default, from our values."
    )
    placement_strategy: PlacementStrategy | None = Field(
        None, description="pack (or binpack), which is the default, or spread. It can be given for gpu and cpu apart."
    )
    preempt_min_runtime: Text | None = Field(
        None, description="How long work runs before it can be preempted, unless its queue says."
    )
    reclaim_min_runtime: Text | None = Field(
        None, description="How long work runs before it can be reclaimed, unless its queue says."
    )
    time_based_fair_share: TimeBasedFairShare | None = Field(None, description="Count past use. {} turns it on.")
    k_value: Annotated[Number, Field(ge=0)] | None = Field(None, description="How much past use counts. By default 1.")
    args: dict[Text, Text] = Field(default_factory=dict, description="Flags of its scheduler, without the dashes.")
    actions: dict[Text, PoolAction] = Field(default_factory=dict, description="Changes to the default actions.")
    plugins: dict[Text, PoolPlugin] = Field(default_factory=dict, description="Changes to the default plugins.")
    queue_depth_per_action: dict[Text, Int32] = Field(
        default_factory=dict, description="By action, how many jobs of each queue it tries in a cycle."
    )
    scenario_search_budgets: SearchBudgets | None = Field(None, description="How long it may search for victims.")
    go_mem_limit: Quantity | None = Field(None, description="The memory limit of its Go runtime.")
    go_mem_limit_ratio: Number | None = Field(None, description="The same, as a part of its container's limit.")
