"""The pull-request comment."""

import re

from markdown_it import MarkdownIt

from tests.check.running import run
from tests.diff.comparing import GPU, diff, queue, save
from tests.queue_objects import LENIENT, conf, groups, node

HOSTILE = '"]\n```\n<img src=x> [a](https://example.com) @team #1 *b* `c` | :smile: &lt; %%{init}%% $x$'


def comment(old, new):
    return diff(old, new, "--format=markdown").stdout


def test_the_picture_has_the_changed_queues_under_their_ancestors():
    others = [queue("ml"), queue("web")]
    text = comment(*([*others, queue("a", parent="ml", capability={GPU: limit})] for limit in (32, 16)))
    assert text.startswith(
        "**1 change.**\n\n### Queues that lose\n\n- **Queue a**: GPU ceiling 32 → 16 (-16)\n\n```mermaid"
    )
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


def test_the_picture_counts_the_changed_queues_and_the_edits_that_it_leaves_out():
    def queues(number):
        own = {"weight": number, "priority": number, "reclaimable": number == 2}
        return [each for n in range(35) for each in (queue(f"above{n}"), queue(f"q{n}", parent=f"above{n}", **own))]

    text = comment(queues(2), queues(3))
    assert text.count('<br>and 1 more"]:::changed') == 30
    assert 'more["and 5 more changed queues"]' in text


def test_the_picture_has_the_queues_that_are_told_of_together():
    fixed = [conf(LENIENT), *(queue(f"q{n}", affinity=groups(required=["a"])) for n in range(25))]
    text = comment([*fixed, node("n1", group="a")], [*fixed, node("n1", group="a"), node("n2", group="a")])
    assert text.count(":::affected") == 25


def in_folders(old, new):
    for side, clusters in (("old", old), ("new", new)):
        for name, queues in clusters.items():
            save(f"{side}/clusters/{name}/queues.yaml", queues)
    return run("diff", "old", "new", "--format=markdown").stdout


def test_each_cluster_has_a_section_with_its_own_picture():
    def clusters(**limits):
        return {name: queue(capability={GPU: limit}) for name, limit in limits.items()}

    top, *sections = in_folders(clusters(a=8, b=8, c=8), clusters(a=8, b=4, c=0)).split("\n## ")
    assert top == "**In 3 clusters: 2 changes, 1 disruptive.**\n"
    assert [each.splitlines()[0] for each in sections] == ["clusters/c", "clusters/b", "clusters/a"]
    assert [re.findall(r'"research<br>(.*)"', each) for each in sections] == [
        ["GPU limit 8 → 0"],
        ["GPU limit 8 → 4"],
        [],
    ]
    assert sections[2].endswith("**No changes.**\n")


def test_a_large_cluster_leaves_room_for_the_others():
    def clusters(weight):
        return {"a": [queue(f"{'long-' * 10}{n}", weight=weight) for n in range(900)], "b": queue(weight=weight)}

    text = in_folders(clusters(2), clusters(3))
    assert 50_000 < len(text.encode()) <= 60_000
    assert text.endswith("- **Queue research**: weight 2 → 3\n")


def test_more_clusters_than_fit_are_counted(monkeypatch):
    monkeypatch.setattr("gangplan.diff.markdown.MOST_BYTES", 1500)
    text = in_folders(*({f"c{n:02}": queue(weight=weight) for n in range(12)} for weight in (2, 3)))
    (hidden,) = re.findall(r"… and (\d+) more[^\n]*\n\Z", text)
    assert len(text.encode()) <= 1500
    assert text.count("\n## ") + int(hidden) == 12
