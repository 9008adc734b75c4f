"""Pulumi Outputs among a component's arguments.

Checks must run at preview, when an Output may have no value yet. So each is compiled as a stand-in name, which settles
what resources there are, and the spec is compiled again once the values arrive.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pulumi

STAND_IN = "gangplan-output-"
Result = TypeVar("Result")


@dataclass
class LateValues:
    outputs: list[pulumi.Output[Any]] = field(default_factory=list)

    def set_aside(self, arguments: Any) -> Any:
        return _map_leaves(arguments, self._stand_in_for)

    def when_known(self, arguments: Any, use: Callable[[Any], Result]) -> pulumi.Output[Result]:
        """Call `use` with the arguments that `set_aside` returned, their real values put back."""

        def put_back(values: list[Any]) -> Result:
            by_name = {f"{STAND_IN}{index}": value for index, value in enumerate(values)}
            return use(_map_leaves(arguments, lambda leaf: by_name.get(leaf, leaf) if isinstance(leaf, str) else leaf))

        return pulumi.Output.all(*self.outputs).apply(put_back)

    def _stand_in_for(self, leaf: Any) -> Any:
        if isinstance(leaf, float) and leaf.is_integer():
            return int(leaf)  # from another language, every number arrives as a float
        if not isinstance(leaf, pulumi.Output):
            return leaf
        if not any(leaf is known for known in self.outputs):
            self.outputs.append(leaf)
        return f"{STAND_IN}{next(index for index, known in enumerate(self.outputs) if known is leaf)}"


def _map_leaves(tree: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(tree, Mapping):
        return {key: _map_leaves(value, change) for key, value in tree.items()}
    if isinstance(tree, list | tuple):
        return [_map_leaves(item, change) for item in tree]
    return change(tree)
