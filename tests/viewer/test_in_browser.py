import pytest
from showcase import annotated, conversation, quoting

from aforesaid import formats
from aforesaid.document import Document

pytest_plugins = ["chromium"]
expect = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright").expect

CLEAR = "rgba(0, 0, 0, 0)"


@pytest.fixture
def show(page, tmp_path):
    def show(documents):
        formats.write(documents, tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    return show


def mention(tab, text):
    return tab.locator(f".mention:text-is('{text}')").first


def test_turns_are_drawn_with_speakers_and_times_and_nothing_is_fetched(show):
    document = conversation()
    tab = show(document)
    expect(tab.locator(".mention")).to_have_text([one.text for one in document.mentions])
    expect(tab.locator(".passage p")).to_have_text([turn.text for turn in document.turns])
    expect(tab.locator(".who")).to_have_text(["Ann0:01", "Bo0:06", "Ann0:09", "Bo1:15"])
    expect(tab.locator(".non-referring")).to_have_text(["It"])
    assert tab.evaluate("performance.getEntriesByType('resource')") == []


def test_pointer_and_keyboard_light_a_chain(show):
    tab = show(conversation())
    mention(tab, "She").hover()
    expect(tab.locator(".mention.lit")).to_have_text(["Maria", "She", "Maria", "she"])
    expect(tab.get_by_role("tooltip")).to_contain_text("person · 4 mentions")
    mention(tab, "Tom").focus()
    expect(tab.locator(".mention.lit")).to_have_text(["Tom", "him", "his"])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(":focus")).to_have_text("him")


def test_neighbouring_chains_differ_in_colour(show):
    tab = show(conversation())
    badges = tab.locator(".entity:not(.colour-none) b")
    expect(badges).to_have_count(6)
    assert len(set(badges.evaluate_all("all => all.map(b => getComputedStyle(b).backgroundColor)"))) == 6


def test_entities_filter_the_text_and_can_be_searched(show):
    tab = show(conversation())
    tab.get_by_role("button", name="Tom").click()
    expect(tab.locator(".passage:visible .who bdi")).to_have_text(["Bo", "Ann"])
    tab.keyboard.press("Escape")
    expect(tab.locator(".passage:visible")).to_have_count(4)
    tab.get_by_role("searchbox").fill("HOUSE")
    expect(tab.locator(".entity bdi")).to_have_text(["a house"])


def test_arrows_end_at_their_antecedents_and_can_be_switched_off(show):
    tab = show(conversation())
    for kind, number in {"bridge": 1, "split": 2, "deixis": 1}.items():
        expect(tab.locator(f"#arrows .{kind}")).to_have_count(number)
    tip, house = (
        tab.locator("#arrows .bridge path").last.bounding_box(),
        mention(tab, "a house").bounding_box(),
    )
    assert house["x"] < tip["x"] < house["x"] + house["width"]
    assert house["y"] - 10 < tip["y"] < house["y"] + house["height"] + 5
    mention(tab, "That").hover()
    expect(tab.locator(".segment.related")).to_have_text("the roof leaks")
    tab.get_by_label("Bridges").uncheck()
    expect(tab.locator("#arrows .bridge")).to_have_count(0)


def test_singletons_are_hidden_until_asked_for(show):
    tab = show(conversation())
    expect(mention(tab, "Monday")).to_have_css("background-color", CLEAR)
    expect(tab.get_by_role("button", name="Monday")).to_have_count(0)
    tab.get_by_label("Singletons").check()
    expect(mention(tab, "Monday")).not_to_have_css("background-color", CLEAR)
    expect(tab.get_by_role("button", name="Monday")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(show):
    tab = show(conversation())
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(21, 23, 28)")
    tab.locator("#theme").click()
    expect(tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_markup_stays_text(show):
    words = "</script><img src=x onerror=f()><!--$style"
    tab = show(quoting(words))
    tab.locator(".mention").last.hover()
    for place in ("#title", ".who bdi", ".mention", ".non-referring", ".entity bdi", "#tip strong"):
        expect(tab.locator(place).first).to_have_text(words)
    expect(tab.locator("img")).to_have_count(0)


def test_crossing_mentions_after_emoji_cover_the_right_words(show):
    tab = show(annotated("😀😀 a b c\n\nd", ("x", 3, 6), ("y", 5, 8), ("x", 10, 11), ("y", 0, 1)))
    expect(tab.locator(".mention")).to_have_text(["😀", "a b", "b", " c", "d"])
    assert tab.locator(".passage p").all_text_contents() == ["😀😀 a b c", "d"]


def test_a_menu_chooses_among_documents(show):
    tab = show([Document(text=""), conversation()])
    expect(tab.locator("#counts")).to_have_text("0 mentions · 0 chains")
    tab.get_by_label("Document").select_option("Document 2")
    expect(tab.locator(".mention")).to_have_count(21)


def test_a_long_text_is_all_there_but_marked_only_near_the_screen(show):
    sentence, times = "Ann said that the weather had been kind all that summer. ", 3000
    starts = range(0, len(sentence) * times, len(sentence))
    tab = show(annotated(sentence * times, *((str(start % 500), start, start + 3) for start in starts)))
    expect(tab.locator(".mention").first).to_be_visible()
    assert tab.locator("#text").text_content() == (sentence * times).rstrip()
    last = tab.locator(".passage").last
    last.scroll_into_view_if_needed()
    expect(last.locator(".mention").last).to_have_text("Ann")
    assert tab.locator(".mention").count() < times / 4
    expect(tab.locator(".entity")).to_have_count(100)
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator(".entity")).to_have_count(500)


def test_a_notebook_can_show_several_documents(page):
    page.set_content(conversation()._repr_html_() + annotated("Ann", ("x", 0, 3))._repr_html_())
    first, second = page.locator("iframe").all()
    expect(first.content_frame.locator(".mention")).to_have_count(21)
    expect(second.content_frame.locator(".mention")).to_have_count(1)
    assert second.bounding_box()["height"] < first.bounding_box()["height"]
