"""The project that `gangplan init` writes. A file that a tool could take for one of our own ends in .in here."""

from pathlib import Path

from gangplan.api import render
from gangplan.kube.names import to_dns_label
from gangplan.reference.schema import schema_text
from gangplan.source.writer import inline

_FILES = Path(__file__).with_name("files")
_STACKS = ("dev", "prod")


def starter_files(folder_name: str, requirement: str) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    files = {
        path.relative_to(_FILES).as_posix().removesuffix(".in"): path.read_text(encoding="utf-8")
        for path in _FILES.rglob("*")
        if path.is_file()
    }
    files["Pulumi.yaml"] = files["Pulumi.yaml"].replace("@PROJECT@", inline(to_dns_label(folder_name) or "scheduling"))
    files["requirements.txt"] = files["requirements.txt"].replace("@GANGPLAN@", requirement)
    files["gangplan.schema.json"] = schema_text()
    files |= {f"tests/snapshots/{stack}.yaml": render(_FILES / "stacks" / f"{stack}.yaml") for stack in _STACKS}
    return dict(sorted(files.items()))
