"""The pull-request comment."""

import re

from markdown_it import MarkdownIt

from tests.diff.comparing import GPU, diff, queue

HOSTILE = '"]\n```\n<img src=x> [a](https://example.com) @team #1 *b* `c` | :smile: &lt; %%{init}%% $x$'


def comment(old, new):
    return diff(old, new, "--format=markdown").stdout


def test_the_picture_has_the_changed_queues_under_their_ancestors():
    others = [queue("ml"), queue("web")]
    text = comment(*([*others, queue("a", parent="ml", capability={GPU: limit})] for limit in (32, 16)))
    assert text.startswith("**1 change.**\n\n```mermaid\nflowchart LR\n")
    assert '  q0["a<br>GPU limit 32 → 16"]:::changed\n  q1["ml"]\n  q2["root"]\n  q1 --> q0\n  q2 --> q1\n' in text
    assert text.endswith("### Changes\n\n- **Queue a**: GPU limit 32 → 16\n")


def test_no_changes_are_one_line():
    assert comment(queue(), queue()) == "**No changes.**\n"


def test_the_users_text_stays_text():
    text = comment(queue(), [queue(metadata={"annotations": {"note": HOSTILE}}), queue(HOSTILE)])
    html = MarkdownIt().render(text)
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "strong", "pre", "code", "h3", "ul", "li"}
    assert "&lt;img src=x&gt; [a](https://example.com) @team #1 *b* `c` | :smile: &amp;lt;" in html.replace(
        "\u200b", ""
    )
    assert not re.search(r"@team|#1\b|:smile:|https://", html)
    (picture,) = re.findall(r"```mermaid\n(.*?)\n```", text, re.DOTALL)
    boxes = [line for line in picture.splitlines() if "[" in line]
    assert all(re.fullmatch(r'  q\d\["([\w .,/()→…-]|#\d+;|<br>)+"\](:::\w+)?', box) for box in boxes)


def test_a_thousand_changed_queues_fit_and_keep_the_disruptive_one():
    names = [f"{'long-' * 10}{number}" for number in range(1000)]
    old = [queue("zz-gone"), *(queue(name, capability={GPU: 32}) for name in names)]
    text = comment(old, [queue(name, capability={GPU: 16}) for name in names])
    assert 50_000 < len(text.encode()) <= 60_000
    assert "- **Queue zz-gone**: removed" in text
    (hidden,) = re.findall(r"- … and (\d+) more", text)
    assert text.count("**: GPU limit 32 → 16") + int(hidden) == 1000
