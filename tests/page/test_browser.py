"""The page, used as a person would use it."""

import json
import re

import pytest
from playwright.sync_api import expect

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


def test_a_gang_that_fits_nowhere_is_not_said_to_run_somewhere(opened, busy):
    floor = opened(busy, "#workload=vision/video-moe").locator("#floor")
    expect(floor).to_contain_text("a single pod fits here")
    expect(floor).not_to_contain_text("may run here")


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
    expect(tab.locator("#details")).to_contain_text("There is room for")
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


def test_a_node_says_in_words_which_queues_hold_it(opened, busy):
    node = opened(busy).locator(".node[title^='r3-5:']")
    expect(node).to_have_attribute("title", "r3-5: 6 of 8 GPUs free; held by notebooks")


def test_a_long_row_of_links_shows_the_rest_on_request(opened, busy):
    tab = opened(busy, "#workload=language/pretrain-70b")
    tab.get_by_role("button", name="12 more").click()
    nodes = tab.locator(".chips", has_text="Runs on").get_by_role("link")
    expect(nodes).to_have_text([name for rack in range(3) for name in busy_floor.nodes_of(rack)])
    expect(nodes.nth(12)).to_be_focused()


def test_a_narrow_window_scrolls_to_what_is_chosen(opened, busy):
    tab = opened(busy)
    tab.set_viewport_size({"width": 700, "height": 700})
    tab.locator("#workloads").get_by_text("video-moe").click()
    expect(tab.locator("#details h2")).to_be_in_viewport()


def test_a_large_fleet_draws_every_node_and_finds_any_queue(opened, fleet):
    tab = opened(fleet)
    assert tab.locator(".node").count() == 5000
    tab.get_by_role("searchbox").fill("dept49-team18")
    tab.locator("#queues").get_by_text("dept49-team18").click()
    expect(tab.locator("#details h2")).to_have_text("dept49-team18")


def test_numbers_in_names_are_in_order(opened, fleet):
    tab = opened(fleet)
    expect(tab.locator("#queues .row b")).to_have_text([f"dept{number}" for number in range(50)])
    expect(tab.locator("#workloads .row b")).to_have_text([f"job{number}" for number in range(50)])
    assert tab.locator(".rack .title b").all_text_contents() == [f"r{number}" for number in range(625)]


def test_running_jobs_are_in_the_order_of_their_numbers(opened, busy):
    names = opened(busy).locator("#workloads .row b", has_text="eval-").all_inner_texts()
    assert names[:4] == ["eval-3a", "eval-6b", "eval-8a", "eval-13b"]


def test_a_large_tree_unfolds_where_it_is_chosen_and_folds_again(opened, fleet):
    tab = opened(fleet)
    department, team = (tab.locator(f"#queues a[href='#queue={name}']") for name in ("dept49", "dept49-team0"))
    expect(team).to_have_count(0)
    department.press("Enter")
    expect(department).to_have_attribute("aria-expanded", "true")
    tab.keyboard.press("ArrowDown")
    expect(team).to_be_focused()
    department.click()
    expect(team).to_have_count(0)


@pytest.mark.parametrize("fragment", ["#queue=dept48-team17", "#workload=default/job110"])
def test_a_link_brings_its_row_into_sight_however_far_down_it_is(opened, fleet, fragment):
    row = opened(fleet, fragment).locator(".row[aria-current]")
    expect(row).to_contain_text(re.split("[=/]", fragment)[-1])
    expect(row).to_be_in_viewport()


def test_the_rows_before_and_after_those_drawn_can_be_reached(opened, fleet):
    workloads = opened(fleet, "#workload=default/job60").locator("#workloads")
    for words in ("Show earlier", "Show more"):
        workloads.get_by_role("button", name=words).click()
    expect(workloads.locator(".row b")).to_have_text([f"job{number}" for number in range(120)])


def test_a_node_that_is_searched_for_comes_into_sight(opened, fleet):
    tab = opened(fleet)
    tab.get_by_role("searchbox").fill("r600-7")
    tab.get_by_role("link", name="r600-7").click()
    expect(tab.locator(".node.chosen[title^='r600-7:']")).to_be_in_viewport()
