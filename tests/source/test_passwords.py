"""What is a secret, and that none shows in a finding, a diff or an imported spec."""

import json

import pytest
import yaml

from gangplan.plan import plan_file
from gangplan.source.passwords import secrets_in, secrets_in_text
from tests.importer.objects import conf_with, ray_cluster, volcano_queue
from tests.importer.running import gangplan, run_import
from tests.support import objects_of

TEXTS = [
    "ray start --redis-password hunter2 --head",
    "run --token=hunter2",
    "run --api-key 'hunter2'",
    "run --password \\\n  hunter2",
    '[run, "--hf_token", "hunter2"]',
    "PGPASSWORD=hunter2 psql",
    "export WANDB_KEY=hunter2; run",
    "https://hunter2@git.example.com/code.git",
    "redis://:hunter2@redis:6379",
    "https://me:hunter2@example.com",
    "https://example.com/a?sig=hunter2&b=1",
    "curl -H 'Authorization: Bearer hunter2' example.com",
    "curl -u me:hunter2 example.com",
    "env_vars:\n  HF_TOKEN: hunter2\n",
    '{"env_vars":{"apiKey":"hunter2"}}',
    '{\\"password\\":\\"hunter2\\"}',
    "- name: DB_PASS\n  # of the database\n  value: hunter2",
    "password:hunter2",
    "password: |\n  hunter2",
    "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n",
]


@pytest.mark.parametrize("text", TEXTS)
def test_a_secret_is_found_in_text(text):
    assert set(secrets_in_text(text)) == {"hunter2"}


@pytest.mark.parametrize(
    "text",
    [
        "secretName: tls",
        "secret:\n  secretName: tls",
        "secret: {secretName: tls}",
        "serve --tokenizer gpt2 --max-tokens 512 --eos-token END --password-file /run/p",
        "login --password-stdin --token $HF_TOKEN --api-key=${KEY} --secret $(cat s)",
        "max_tokens: 512\nautomountServiceAccountToken: false\ntopologyKey: zone",
        "password: {fromEnv: PASSWORD}",
        "GOOGLE_APPLICATION_CREDENTIALS=/var/key.json PWD=/tmp",
        "ssh://git@example.com/a abfss://data@account.example.com https://example.com:80/a@b",
        "image: example.com/token:v1 docker://ray:2@sha256:ab",
    ],
)
def test_what_is_plainly_no_secret_is_not_one(text):
    assert list(secrets_in_text(text)) == []


def test_an_argument_goes_by_the_flag_before_it():
    found = secrets_in({"args": ["--password", 1234, "--token", "--verbose", "--tokenizer", "gpt2"]})
    assert {(each.path, each.text) for each in found} == {(("args", 1), "1234")}


def test_a_flag_that_was_read_with_its_value_as_one_name_holds_a_secret():
    assert [each.text for each in secrets_in({"flags": {"x-password hunter2": "true"}})] == ["hunter2"]


def trainer(**container):
    return ray_cluster("a", {"volcano.sh/queue-name": "default"}, containers=[{"name": "ray", **container}])


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
@pytest.mark.parametrize("written", ["111122223333", "0111122", "11"])
def test_a_number_as_a_password_is_in_no_finding(written, form):
    ray = trainer()
    ray["spec"]["headGroupSpec"]["rayStartParams"] = {"redis-password": "?"}
    text = yaml.safe_dump(ray).replace("'?'", written)
    output = gangplan("check", "-", "--format", form, stdin=f"{'#' * 9}\n" * 20 + text).output
    assert "redis-password is (hidden)" in output
    assert f'{written}"' not in output.replace("\\", "")
    assert f"password: {written}" not in output


@pytest.mark.parametrize(
    "mistake",
    [
        "volcano: {version: v1.15.1, scheduler: {env: {HF_TOKEN: hunter2}}}",
        "volcano: {version: v1.15.1, scheduler: {env: [HF_TOKEN=hunter2]}}",
        "volcano: {version: v1.15.1, scheduler: {flags: {token: hunter2}}}",
        "volcano: {version: v1.15.1, password:hunter2 : 1}",
        "volcano: {version: v1.15.1}\nqueues: {a: {labels: {token: hunter2!}}}",
        "password: a: hunter2",
        "volcano: {version: v1.15.1, password: *hunter2}",
    ],
)
def test_a_mistake_in_a_spec_does_not_show_a_secret(mistake):
    result = gangplan("check", "-", stdin=f"apiVersion: gangplan/v1\n{mistake}\n")
    assert "fix:" in result.output
    assert "hunter" not in result.output


def test_import_takes_each_secret_from_the_environment(tmp_path):
    ray = trainer(args=[*TEXTS, "--password", "hunter2"])
    result = run_import(tmp_path, [ray])
    assert "hunter" not in result.text + result.said
    [container] = result.spec["ray"]["a"]["manifest"]["spec"]["headGroupSpec"]["template"]["spec"]["containers"]
    pairs = zip(container["args"], [*TEXTS, "--password", "hunter2"], strict=True)
    environ = {taken["fromEnv"]: text for taken, text in pairs if taken != text}
    assert list(objects_of(plan_file(result.file), environ).values()) == [ray]


def test_import_takes_a_number_out_of_any_plugins_arguments(tmp_path):
    result = run_import(tmp_path, [conf_with({"name": "ours", "arguments": {"ours.password": 111122223333}})])
    assert "111122223333" not in result.text + result.said
    assert "${OURS_PASSWORD}" in json.dumps(result.objects)


def test_import_names_a_secret_that_it_has_to_copy(tmp_path):
    result = run_import(tmp_path, [volcano_queue("a", {"annotations": {"token": "hunter2"}})])
    assert "queues.a.annotations.token seems to hold a secret" in result.said
    assert "hunter" not in result.said
