"""The project that `gangplan init` writes. A file that a tool could take for one of our own ends in .in here.

A scheduler's home adds the specs, from its own `starter` folder.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from gangplan.api import render
from gangplan.catalogue import product
from gangplan.kube.names import to_dns_label
from gangplan.reference.schema import schema_text
from gangplan.registry import home_folders
from gangplan.source.writer import inline
from gangplan.targets.writing import write_files

_FILES = Path(__file__).with_name("files")
_STACKS = ("dev", "prod")


def starter_files(folder_name: str, requirement: str, scheduler: str) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    blanks = {
        "@SECTION@": scheduler,
        "@SCHEDULER@": product(scheduler).name,
        "@PROJECT@": inline(to_dns_label(folder_name) or "scheduling"),
        "@GANGPLAN@": requirement,
    }
    files = _files_in(_FILES, blanks) | _files_in(home_folders("starter")[scheduler], blanks)
    with TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        files |= {f"tests/snapshots/{each}.yaml": render(Path(folder, "stacks", f"{each}.yaml")) for each in _STACKS}
    files["gangplan.schema.json"] = schema_text()
    return dict(sorted(files.items()))


def _files_in(folder: Path, blanks: dict[str, str]) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix().removesuffix(".in"): re.sub(
            "|".join(blanks), lambda blank: blanks[blank[0]], path.read_text(encoding="utf-8")
        )
        for path in folder.rglob("*")
        if path.is_file()
    }
