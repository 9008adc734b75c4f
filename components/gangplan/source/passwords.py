"""What is a secret. Findings, source lines, `diff` and `import` all go by this.

A secret is known by its name, its place or its form. One that has none of these is not noticed.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from gangplan.source.accidents import accidental_key
from gangplan.source.scalars import as_text, as_value
from gangplan.source.tree import KeyPath

HIDDEN = "(hidden)"
_LONGEST_RESPELT = 253
_SHORTEST_ANYWHERE = 6  # elsewhere in an object, a shorter text is more likely a word or an amount than the secret

# These match a name in lower case, with a space between its words.
_PASSWORD = r"pas+w(?:or?|r)?d|passphrase"
_SECRET_NAME = re.compile(
    rf"(?:{_PASSWORD})s?\b|(?: pwd|\bpass|token|secret|\bcredentials?|\bauthorization|"
    r"\b(?:access|account|admin|api|app|auth|client|encryption|license|master|private|secret|signing|ssh) ?key)"
    r"(?: (?:\d+|b64|base64|data|dev|prod|value))*$"
)
_PLAIN_NAME = re.compile(
    r"\b(?:name|namespace|file|filename|path|dir|ref|env|length|limit|count|size|timeout|ttl|type|mode|tokenizer)$|"
    r"\b(?:max|min|num|per|bos|eos|pad|unk|sep|mask|stop)\b.*\btokens?$|\b(?:existing|pull|tls) secrets?$"
)
_KEY_VARIABLE = re.compile(r"(?!.*(?:CACHE|LABEL|OBJECT|PARTITION|PUBLIC|S3|SORT|TOPOLOGY)_KEY)[A-Z0-9_]+_KEY")
_FILE = re.compile(r"(?:/[a-z0-9._-]+){2,}")
_REFERENCE = re.compile(r"\$[A-Z_][A-Z0-9_]*|(?:\$[({]|\{\{|\(hidden\)|\(secret\)).*|(?i:true|false|null|none)|", re.S)

_QUOTE = r"""\\?["']?"""
_VALUE = (
    r"""(?:(?i:bearer|basic|token) +)?(?:\\?"(?P<double>[^"\n]{0,999}?)\\?"|'(?P<single>[^'\n]{0,999})'|"""
    r"""(?!\{\s*["'\\]*\w+["'\\]*:|\{\}|\[\]|[|>][-+]?(?:\s|\Z))(?P<bare>\S{1,999}))"""
)
_NAME = r"(?<![\w.-])(?P<name>[\w.-]{1,99})"
_GAP = r"(?: {1,99}|(?: *[|>][-+]?)?\s{1,99}(?![\w./-]{1,99}:\s))"  # a key on the next line is no value
_COMMENTS = r"(?:\s|#[^\n]{0,200}\n){0,200}"
_NAMED_VALUES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"""{_NAME}(?={_QUOTE}(?: ?= ?|:{_GAP}|(?<=["']):){_VALUE})""",
        rf"(?<![\w.-])(?P<name>[\w.-]{{0,60}}(?i:{_PASSWORD})):(?=\S)(?={_VALUE})",
        rf"""(?<![\w.-])(?P<name>--?[\w.-]{{1,99}})(?={_QUOTE}[\s,\\]{{1,99}}(?:- +)?(?!["']?-){_VALUE})""",
        rf"\bname{_QUOTE}: *{_QUOTE}{_NAME}(?={_QUOTE},?{_COMMENTS}{_QUOTE}value{_QUOTE}:\s*(?:[|>]-?\s+)?{_VALUE})",
        rf"\bvalue{_QUOTE}: *(?={_VALUE},?{_COMMENTS}{_QUOTE}name{_QUOTE}: *{_QUOTE}{_NAME})",
    )
)
_IN_URL = re.compile(
    r"(?<!abfs)(?<!abfss)(?<!wasbs)://"  # in Azure's addresses, a container stands before the @
    r"(?:[^/\s:@]{0,19}:(?!\d+/|(?:x-oauth-basic)?@)(?P<password>[^\s/]{1,999}|\S{1,99}?)|"
    r"(?!git@)(?P<token>[^/\s?#@\"']{1,999}))@(?!sha256:)"
)
_BY_FORM = re.compile(
    r"\b(?P<issued>(?:hf_|gh[opsu]_|github_pat_|glpat-|sk-|xox[abp]-)(?=[\w-]{0,99}[A-Z])[\w-]{20,200})|"
    r"PRIVATE KEY-----\s+(?P<key>\S+)|\bBearer +(?P<bearer>[\w.~+/=-]{8,999})|"
    r"[?&](?:sig|(?i:(?:x-\w+-)?signature))=(?P<signature>[^&\s]+)|"
    r"""\bcurl\b[^\n]{0,200}? (?:-u|--user)[ =]["']?[^\s:]{1,99}:(?P<login>[^\s"']+)"""
)
_HINT = re.compile(r"pas|pwd|secret|token|key|cred|auth|bearer|sig|@|curl|hf_|gh._|_pat_|glpat|sk-|xox", re.IGNORECASE)


class Secret(NamedTuple):
    path: KeyPath
    """Of the value that is the secret or contains it. For a secret in a key, that of the map."""
    name: str
    text: str


@lru_cache(maxsize=1 << 12)
def names_a_secret(name: str) -> bool:
    """Whether a key, a variable or a flag such as `redis-password`, `HF_TOKEN` or `--apiKey` holds one."""
    return bool(_SECRET_NAME.search(_words(name)) or _KEY_VARIABLE.fullmatch(name)) and not names_no_secret(name)


def names_no_secret(name: str) -> bool:
    """Whether it plainly holds none, as `secretName`, `--tokenizer` and `max_tokens` do."""
    return _PLAIN_NAME.search(_words(name)) is not None


def secrets_in_text(text: str) -> Iterator[str]:
    """In a command line, a URL, or YAML or JSON that need not parse."""
    if not _HINT.search(text):
        return
    for match in (match for pattern in _NAMED_VALUES for match in pattern.finditer(text)):
        value = match["double"] or match["single"] or (match["bare"] or "").rstrip(",;]}\"'")
        if _is_secret(match["name"], value):
            yield value
    for match in (*_IN_URL.finditer(text), *_BY_FORM.finditer(text)):
        if not _REFERENCE.fullmatch(value := match[match.lastindex or 0]):
            yield value


def secrets_in(tree: Any, path: KeyPath = (), name: str = "", *, all_secret: bool = False) -> Iterator[Secret]:
    """In an object or a spec. A `value` goes by the `name` beside it, and an argument by the flag before it."""
    if isinstance(tree, Mapping):
        inner = ""
        for key, value in tree.items():
            if value is None and accidental_key(tree, key):  # `{password:secret}`, or the end of `{password: sec,ret}`
                inner, text = key.split(":", 1) if names_a_secret(key.partition(":")[0]) else (inner, key)
                yield from secrets_in(text, (*path, key), inner, all_secret=all_secret)
                continue
            # A flag and its value in one argument are read as one long name.
            yield from (Secret(path, name, text) for text in secrets_in_text(f"--{key.lstrip('-')}"))
            inner = as_text(tree.get("name") or tree.get("key") or name) if key == "value" else key
            is_data = key in ("data", "stringData") and tree.get("kind") == "Secret"
            yield from secrets_in(value, (*path, key), inner, all_secret=is_data or (all_secret and key != "fromEnv"))
    elif isinstance(tree, list):
        flag = ""
        for index, item in enumerate(tree):
            is_flag = isinstance(item, str) and re.fullmatch(r"--?[A-Za-z][\w.-]*(=.*)?", item, re.S)
            yield from secrets_in(item, (*path, index), flag if flag and not is_flag else name)
            flag = item if is_flag and "=" not in item and names_a_secret(item) else ""
    elif (text := as_text(tree)) and (all_secret or _is_secret(name, text)):
        yield Secret(path, name, text)
        if isinstance(number := as_value(tree), int | float):  # a message may say what `0123` is read as
            yield Secret(path, name, as_text(number))
    else:
        yield from (Secret(path, name, each) for each in secrets_in_text(text))


def without_secrets(words: str, secrets: Iterable[Secret], about: KeyPath = ()) -> str:
    """A message or a fix, in which no secret of the object shows. `about` is the value that it speaks of."""
    for secret in sorted(secrets, key=lambda each: -len(each.text)):
        is_subject = secret.path == about
        forms = [re.escape(text) for text in (secret.text, repr(secret.text)[1:-1]) if text in words]
        if is_subject and (parts := re.findall(r"[^\W_]+", secret.text[:_LONGEST_RESPELT])):
            forms.append(r"[\W_]?".join(parts))  # a fix may offer it without its signs
        if forms and (is_subject or len(secret.text) >= _SHORTEST_ANYWHERE):
            words = re.sub(rf"(?i)(?<![^\W_])(?<!\w[.-])(?:{'|'.join(forms)})(?![^\W_]|[.-]\w)", HIDDEN, words)
    return _without_url_password(words)


def without_url_passwords(value: Any) -> Any:
    """A copy of a text, or of plain data, in which `http://admin:secret@host` no longer has its password."""
    if isinstance(value, str):
        return _without_url_password(value)
    if isinstance(value, Mapping):
        return {key: without_url_passwords(each) for key, each in value.items()}
    return list(map(without_url_passwords, value)) if isinstance(value, list) else value


def _without_url_password(text: str) -> str:
    return _IN_URL.sub(lambda url: f"{text[url.start() : url.start(url.lastindex or 0)]}{HIDDEN}@", text)


def _is_secret(name: str, value: str) -> bool:
    """`$NAME` only refers to a secret, and so does the path of a file of keys."""
    if not names_a_secret(name) or _REFERENCE.fullmatch(value):
        return False
    return not (_FILE.fullmatch(value) and _words(name).endswith(("credentials", "key")))


def _words(name: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
