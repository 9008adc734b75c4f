"""The schema, and the pages that share its sources. `pytest tests/docs --snapshot-update` rewrites them."""

import pytest

from gangplan.reference.schema import schema_text
from gangplan.reference.spec_page import spec_page
from gangplan.schedulers.volcano.reference.plugins_page import plugins_page
from tests.docs.test_generated import ReferencePage


class SchemaFile(ReferencePage):
    file_extension = "schema.json"


@pytest.mark.parametrize(("name", "page"), [("spec", spec_page), ("plugins", plugins_page)])
def test_the_page_is_up_to_date(name, page, snapshot):
    assert page() == snapshot(name=name, extension_class=ReferencePage)


def test_the_committed_schema_is_up_to_date(snapshot):
    assert schema_text() == snapshot(name="spec", extension_class=SchemaFile)
