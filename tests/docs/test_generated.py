"""The pages of docs/reference/ that are made from the code. `pytest tests/docs --snapshot-update` rewrites them."""

import pytest
from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from gangplan.reporting.rule_pages import as_markdown
from gangplan.reporting.rulebook import all_rules
from tests.support import REPOSITORY

REFERENCE = REPOSITORY / "docs" / "reference"
PAGES = {"rules": lambda: as_markdown(all_rules()) + "\n"}


class ReferencePage(SingleFileSnapshotExtension):
    file_extension = "md"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        return str(REFERENCE)

    @classmethod
    def get_snapshot_name(cls, *, test_location, index):
        return index

    def discover_snapshots(self, **_):
        """Syrupy deletes the files that it finds and no test claims, and the folder has hand-written pages too."""
        return SnapshotCollections()


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_up_to_date(name, snapshot):
    assert PAGES[name]() == snapshot(name=name, extension_class=ReferencePage)
