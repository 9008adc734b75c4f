"""The flags of Volcano's programs, by the names that pflag reads them as."""

from collections.abc import Iterator, Mapping

from gangplan.catalogue import Flag
from gangplan.kube.field import Field
from gangplan.view.containers import Given, given_flags


def volcano_flags(container: Field, program: str, known: Mapping[str, Flag]) -> Iterator[Given]:
    def takes_value(written: str) -> bool:
        flag = known.get(_name(written))
        return bool(flag and flag.type != "bool")

    for given in given_flags(container, takes_value, program):
        if given.name.startswith("-v") and (level := given.name[2:]).isdigit():
            yield Given("v", level, given.at)
        else:
            yield given._replace(name=_name(given.name))


def _name(written: str) -> str:
    return "v" if written == "-v" else written.replace("_", "-")
