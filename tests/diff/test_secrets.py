"""A changed secret is a change, and shows in no form."""

from base64 import b64encode

import pytest

from tests.diff.comparing import (
    TRAINER,
    WORKER,
    conf_map,
    diff,
    edited,
    manifest,
    queue,
    rendered,
    spec_named,
    summaries,
)

RAY = spec_named("ray-on-volcano")
METRICS = {"type": "elasticsearch", "address": "http://search.example.com"}
HEAD = (*TRAINER, "manifest", "spec", "headGroupSpec")


def with_metrics(**metrics):
    return edited(spec_named("node-groups"), ("policies", "default", "metrics"), METRICS | metrics)


def with_password(password):
    return with_metrics(**{"elasticsearch.password": password})


def secret(**body):
    return [queue(), manifest("v1", "Secret", "login", **body)]


HOLDERS = {
    "password in a spec": with_password,
    "password in a manifest": lambda word: conf_map(
        f"actions: allocate\nmetrics: {{type: elasticsearch, elasticsearch.password: {word}}}"
    ),
    "unreadable configuration": lambda word: conf_map(f"actions: allocate, {word[-1]}\nx: [password: {word}"),
    "address": lambda word: with_metrics(address=f"http://me:{word}@search.example.com"),
    "query": lambda word: with_metrics(address=f"http://search.example.com/?sig={word}"),
    "Secret": lambda word: secret(stringData={"user": word}),
    "variable": lambda word: edited(RAY, (*WORKER, "env"), [{"name": "HF", "value": word}]),
    "repeated variable": lambda word: edited(RAY, (*WORKER, "env"), [{"name": "A", "value": word}] * 2),
    "argument": lambda word: edited(RAY, (*WORKER, "args"), ["-p", word]),
    "start parameter": lambda word: edited(RAY, (*HEAD, "rayStartParams"), {"redis-password": word}),
    "annotation": lambda word: queue(metadata={"annotations": {"example.com/apiKey": word}}),
    "text": lambda word: queue(metadata={"annotations": {"note": f"curl -H 'Authorization: {word}'"}}),
    "pair": lambda word: queue(extra=[{"key": "token", "value": word}]),
}


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_changed_secret_is_not_shown(holder, form):
    result = diff(HOLDERS[holder]("hunter2"), HOLDERS[holder]("hunter3"), f"--format={form}", "--fail-on=change")
    assert result.exit_code == 1
    assert not result.stderr
    assert "hunter" not in result.stdout
    assert b64encode(b"hunter").decode() not in result.stdout


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_new_secret_is_not_shown(holder):
    assert "hunter" not in diff(RAY, HOLDERS[holder]("hunter2")).output


def test_a_changed_password_restarts_the_scheduler():
    assert summaries(with_password("hunter2"), with_password("hunter3")) == [
        "!volcano-scheduler-configmap: metrics elasticsearch.password changed (not shown); restarts the scheduler"
    ]


def test_a_value_from_the_environment_may_be_anything_but_absent():
    from_env = with_password({"fromEnv": "SEARCH_PASSWORD"})
    assert summaries(rendered(with_password("hunter2")), from_env) == []
    assert len(summaries(rendered(with_metrics()), from_env)) == 1


def test_a_shell_variable_is_not_taken_for_a_secret_from_the_environment():
    old, new = (edited(RAY, (*WORKER, "args"), [word]) for word in ("/tmp", "${HOME}"))
    assert len(summaries(rendered(old), new)) == 1


def test_string_data_means_its_encoding():
    assert summaries(secret(stringData={"a": "hunter"}), secret(data={"a": "aHVudGVy"}, type="Opaque")) == []


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("env", lambda word: [{"name": "MAX_TOKENS", "value": word}]),
        ("env", lambda word: [{"name": "HF_TOKEN", "valueFrom": {"secretKeyRef": {"name": word, "key": "a"}}}]),
        ("args", lambda word: ["python", "serve.py", "--tokenizer", word]),
    ],
)
def test_what_is_plainly_no_secret_is_shown(key, value):
    [summary] = summaries(*(edited(RAY, (*WORKER, key), value(word)) for word in ("16384", "32768")))
    assert "32768" in summary
