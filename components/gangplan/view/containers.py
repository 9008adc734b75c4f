"""The containers of Deployments, which is how upstream's own programs appear in an input, and their flags."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster, per_cluster

_SHELLS = ("sh", "ash", "bash")


@per_cluster
def deployed_containers(cluster: Cluster) -> Sequence[Field]:
    pods = (deployment["spec"]["template"]["spec"] for deployment in cluster.of_kind(kinds.DEPLOYMENT))
    return [container for pod in pods for container in pod["containers"]]


def mounted_config_maps(deployment: Resource) -> Iterator[ObjectId]:
    for volume in deployment["spec"]["template"]["spec"]["volumes"]:
        names = (each["configMap"]["name"].text for each in (volume, *volume["projected"]["sources"]))
        yield from (ObjectId(*kinds.CONFIG_MAP, deployment.id.namespace, name) for name in names if name)


class Given(NamedTuple):
    """One flag as it is given."""

    name: str
    """With its dash kept, if it was given only one. Go's flag package takes that for two, but pflag does not."""
    value: str | None
    """None if it needs one and is the last argument."""
    at: Field
    stray: str = ""
    """The word after a boolean flag, which is not taken as its value."""

    @property
    def written(self) -> str:
        return self.name if self.name.startswith("-") else f"--{self.name}"


def given_flags(container: Field, takes_value: Callable[[str], bool], program: str = "") -> Iterator[Given]:
    """As Go splits them. `program` picks one command out of a shell's script."""
    words = _words(container, program)
    while words:
        word, at = words.pop(0)
        if word == "--":
            return
        if not word.startswith("-") or word == "-":
            continue
        name, has_value, value = word.removeprefix("--").partition("=")
        following = words[0][0] if words else None
        if has_value:
            yield Given(name, value, at)
        elif takes_value(name):
            yield Given(name, following, at)
            del words[:1]
        else:
            yield Given(name, "true", at, following if following and not following.startswith("-") else "")


def last_flags(container: Field, *with_values: str) -> dict[str, Given]:
    """By their names without dashes. Of a flag that is repeated, the last counts."""
    names = {name.lstrip("-") for name in with_values}
    return {each.name.lstrip("-"): each for each in given_flags(container, lambda name: name.lstrip("-") in names)}


def flag_value(container: Field, flag: str) -> str | None:
    given = last_flags(container, flag).get(flag.lstrip("-"))
    return given.value if given else None


def _words(container: Field, program: str) -> list[tuple[str, Field]]:
    fields = [*container["command"], *container["args"]]
    if PurePosixPath(container["command"][0].text).name not in _SHELLS:
        return [(field.text, field) for field in fields]
    words = [(word.replace('"', "").replace("'", ""), field) for field in fields for word in field.text.split()]
    if program:
        words = list(dropwhile(lambda each: not each[0].endswith(program), words))
        words = list(takewhile(lambda each: each[0] not in ("|", "&&", "||", ";"), words))
    return [each for each in words if each[0] != "\\"]
