"""The page, used as a person would use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.fleet import Fleet
from tests.page import busy_floor
from tests.page.conftest import written
from tests.support import REPOSITORY

MARKUP = "</script><img src=x onerror=alert(1)><!-- {{ 7 * 7 }} & \"'#%"


def nodes_that_are(tab, look):
    titles = tab.locator(f".node.{look}").evaluate_all("nodes => nodes.map(node => node.title)")
    return [title.partition(":")[0] for title in titles]


def figures_of(tab, queue):
    return tab.locator(f"#queues a[href='#queue={queue}'] .figure").all_inner_texts()


def test_a_queue_has_bars_and_figures_for_its_share_and_its_use(opened, busy):
    tab = opened(busy)
    assert figures_of(tab, "notebooks") == ["\N{EN DASH}", "16", "24", "19", "8"]
    widths = {
        figure: tab.locator(f"#queues a[href='#queue=vision'] .bars .{figure}").bounding_box()["width"]
        for figure in ("guarantee", "share", "limit")
    }
    assert widths == pytest.approx(
        {"guarantee": widths["share"] / 4, "share": widths["limit"] / 2, "limit": widths["share"] * 2}, abs=1
    )


def test_the_floor_has_each_rack_in_its_spine_with_what_is_free(opened, busy):
    tab = opened(busy)
    assert tab.locator(".domain.upper").first.locator(".rack .title b").all_inner_texts() == [
        "r0",
        "r1",
        "r2",
        "r3",
        "r4",
    ]
    expect(tab.locator("a[href='#domain=spine-0%2Fr3']")).to_contain_text("61 free")
    assert nodes_that_are(tab, "closed") == ["r8-7"]


def test_choosing_a_waiting_gang_lights_where_it_may_run_and_who_is_in_its_way(opened, busy):
    tab = opened(busy)
    tab.locator("#workloads").get_by_text("finetune-13b").click()
    expect(tab.locator("#details")).to_contain_text("needs 64 GPUs in one rack; r3 has 61 free")
    assert nodes_that_are(tab, "marked") == ["r3-2", "r3-5"]
    assert nodes_that_are(tab, "barred") == ["r8-7"]

    tab.locator("#details").get_by_role("link", name="notebook-lab").click()
    expect(tab.locator("#details h2")).to_have_text("notebook-lab")
    assert nodes_that_are(tab, "marked") == ["r3-2"]
    tab.go_back()
    expect(tab.locator("#details h2")).to_have_text("finetune-13b")


def test_clicking_a_node_says_who_holds_it(opened, busy):
    tab = opened(busy)
    tab.locator(".node[title^='r3-5:']").click()
    expect(tab.locator("#details")).to_contain_text("6 of 8 GPUs free")
    expect(tab.locator("#details")).to_contain_text("notebooks/notebook-demo (2 GPUs)")


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("#queue=speech", "speech"),
        ("#workload=vision/video-moe", "no-eligible-node"),
        ("#queue=%", "nothing at that link"),
    ],
)
def test_a_link_opens_at_its_queue_or_workload(opened, busy, fragment, words):
    expect(opened(busy, fragment).locator("#details")).to_contain_text(words)


def test_the_workload_flag_chooses_one_and_escape_clears_it(opened, tmp_path):
    tab = opened(written(tmp_path, "why", busy_floor.dump(), "--workload", "video-moe"))
    expect(tab.locator("#details h2")).to_have_text("video-moe")
    tab.keyboard.press("Escape")
    expect(tab.locator("#details")).to_contain_text("Choose a workload")


def test_search_and_choice_need_no_mouse(opened, busy):
    tab = opened(busy)
    tab.keyboard.press("/")
    tab.keyboard.type("notebook-l")
    assert tab.locator("#workloads .row b").all_inner_texts() == ["notebook-lab", "notebook-large"]
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#details h2")).to_have_text("notebook-large")


def test_it_follows_the_systems_theme_until_the_button_is_pressed(opened, busy):
    tab, light, dark = opened(busy), "rgb(244, 245, 247)", "rgb(16, 19, 24)"
    expect(tab.locator("body")).to_have_css("background-color", light)
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("body")).to_have_css("background-color", dark)
    tab.get_by_role("button", name="Light or dark").click()
    expect(tab.locator("body")).to_have_css("background-color", light)


def test_a_finding_has_its_line_and_its_fix(opened, busy):
    finding = opened(busy).locator(".finding", has_text="gang-above-domain")
    expect(finding).to_contain_text(re.compile(r"input\.json:\d+.*needs 80.*Fix: make the gang smaller"))


def test_a_spec_shows_verdicts_and_where_each_workload_may_run(opened, tmp_path):
    tab = opened(written(tmp_path, "explain", REPOSITORY / "stacks" / "prod.yaml"), "#workload=default/chat")
    expect(tab.locator("#details .badge")).to_contain_text("possible")
    allowed = nodes_that_are(tab, "allowed")
    assert "l40s-0" in allowed
    assert not any(name.startswith("s1-") for name in allowed)


def test_users_text_stays_text(opened, tmp_path):
    text = json.dumps(busy_floor.dump())
    for name in ("finetune-13b", "speech", "r3"):
        text = text.replace(f'"{name}"', json.dumps(name + MARKUP))
    tab = opened(written(tmp_path, "why", json.loads(text)))
    tab.locator("#workloads").get_by_text("finetune-13b").click()
    expect(tab.locator("#details h2")).to_have_text("finetune-13b" + MARKUP)
    expect(tab.locator("#queues")).to_contain_text("speech" + MARKUP)
    expect(tab.locator("#floor")).to_contain_text("r3" + MARKUP)
    assert tab.locator("img").count() == 0


def test_nothing_of_a_pods_environment_is_in_the_file(busy):
    assert "hunter2" not in busy.read_text("utf-8")


def test_a_large_fleet_draws_every_node_and_finds_any_queue(opened, tmp_path):
    (tmp_path / "fleet.yaml").write_text(Fleet(1).spec())
    tab = opened(written(tmp_path, "explain", tmp_path / "fleet.yaml"))
    assert (tab.locator(".node").count(), tab.locator("#queues .row").count()) == (5000, 100)
    last = tab.evaluate("JSON.parse(document.getElementById('data').textContent).queues.at(-1).name")
    tab.get_by_role("searchbox").fill(last)
    tab.locator("#queues").get_by_text(last, exact=True).click()
    expect(tab.locator("#details h2")).to_have_text(last)
