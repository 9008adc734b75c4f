import pytest

from tests import batch_objects as batch
from tests.importer.running import run_import

KINDS = {
    "CronJob": [batch.cron_job(batch.pod("volcano"))],
    "Volcano's CronJob": [batch.volcano_cron_job(batch.job_spec())],
    "JobFlow": [batch.job_flow("train"), batch.job_template("train", batch.job_spec())],
    "SparkApplication": [batch.spark_application(batchScheduler="volcano")],
    "Workflow": [batch.workflow(batch.step("fit", when="{{item}}"), schedulerName="volcano")],
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_kept_and_nothing_changes(kind, tmp_path):
    imported = run_import(tmp_path, batch.stream(*KINDS[kind]))

    assert [each["kind"] for each in KINDS[kind] if f"kind: {each['kind']}" not in imported.text] == []
    assert imported.changes == []
