"""The privacy label, "Why?" and how the risk adds up."""

import re

import pytest
from playwright.sync_api import Locator, Page, expect

import smallprint

SALE = "We sell your personal information to advertisers and data brokers."
EMAIL = "We collect your email address when you create an account."
NO_PHONE = "We never collect your phone number."
PHONE = "We collect your phone number when you register."
DARK = "<style>body { background: #111; color: #ddd }</style>"
DRAW = """async (explanation) => {
    const { drawExplanation } = await import("/report/explanation.js");
    const { clause, chart } = drawExplanation(explanation, "");
    const drawn = document.createElement("div");
    drawn.append(...chart);
    const bars = [...drawn.querySelectorAll("li")];
    return {
        parts: [...clause.childNodes].map((node) => [node.className ?? "", node.textContent]),
        bars: bars.map((bar) => [bar.ariaLabel, bar.style.getPropertyValue("--strength")]),
    };
}"""


def saying(markup: str, *clauses: str) -> str:
    """With these clauses far below the rest."""
    return markup.replace("</main>", "".join(f"<p style='margin-top: 1500px'>{c}</p>" for c in clauses) + "</main>")


def open_label(page: Page) -> Locator:
    page.get_by_role("button", name="Privacy label").click()
    return page.get_by_role("table", name="Privacy label")


def cell(page: Page, practice: str) -> Locator:
    return page.locator(f"[data-key=cell-{practice}]")


@pytest.fixture
def panel(scanned):
    def show(markup: str) -> Page:
        page = scanned(markup)
        page.get_by_role("button", name="Details").click()
        return page

    return show


def test_the_label_says_yes_no_or_not_stated_and_leads_to_the_clause(panel, fair, painted):
    page = panel(saying(fair, EMAIL, NO_PHONE))
    label = open_label(page)
    expect(label.get_by_role("columnheader")).to_have_text(["Kind of data", "Collected by them", "By third parties"])
    expect(cell(page, "Contact_E_Mail_Address_1stParty")).to_have_text("Yes")
    phone = label.get_by_role("row", name=re.compile("^Phone number"))
    expect(phone.get_by_role("cell")).to_have_text(["No", "Not stated"])

    phone.get_by_role("button").click()
    label.get_by_role("button", name=NO_PHONE).click()
    expect(page.locator("main").get_by_text(NO_PHONE)).to_be_in_viewport()
    assert painted(page, "chosen") == NO_PHONE
    cell(page, "Contact_E_Mail_Address_1stParty").click()
    expect(label.get_by_role("button", name=EMAIL)).to_be_visible()
    expect(label.get_by_role("button", name=NO_PHONE)).to_be_hidden()

    unstated = page.get_by_role("rowheader", name=re.compile("GPS"))
    expect(unstated).to_be_hidden()
    page.get_by_role("heading", name="Not stated").click()
    expect(unstated).to_be_visible()


def test_terms_that_describe_no_practice_have_no_label(panel, harsh):
    page = panel(re.sub(r"<p>[^<]*(collect|track|cookie|address|location)[^<]*</p>", "", harsh, flags=re.IGNORECASE))
    expect(page.locator(".tabs button")).to_have_text(["Findings", "All clauses"])


def test_a_sign_up_page_s_documents_share_one_label_where_collecting_outweighs_a_denial(
    chromium, shop, legal, sign_up, fair, painted
):
    terms, privacy = legal.put("/terms", saying(fair, NO_PHONE)), legal.put("/privacy", saying(fair, PHONE))
    page = chromium.open(shop.put("/new", sign_up(terms, privacy)))
    chromium.settled_badge(page)
    chromium.click_icon(page)
    label = open_label(page)
    expect(cell(page, "Contact_Phone_Number_1stParty")).to_have_text("Yes")
    cell(page, "Contact_Phone_Number_1stParty").click()
    expect(label.locator(".quote q")).to_have_text([PHONE, NO_PHONE])
    expect(label.locator(".origin")).to_contain_text(["Privacy Policy", "Terms of Use"])
    with chromium.context.expect_page() as opened:
        label.get_by_role("button", name=PHONE).click()
    expect(opened.value.locator("main").get_by_text(PHONE)).to_be_in_viewport()
    expect(opened.value.locator(".label .quote[aria-current]")).to_be_visible()
    assert (opened.value.url, painted(opened.value, "chosen")) == (privacy, PHONE)


def test_the_answers_and_the_label_say_when_a_document_went_unread(chromium, shop, legal, sign_up, fair):
    terms = legal.put("/terms", saying(fair, NO_PHONE))
    page = chromium.open(shop.put("/new", sign_up(terms, f"{legal.origin}/missing")))
    chromium.settled_badge(page)
    chromium.click_icon(page)
    expect(page.locator(".unread")).to_have_text("Not read in full: Privacy Policy. There may be more.")
    open_label(page)
    expect(page.locator(".unread")).to_have_text("Not read in full: Privacy Policy. They may collect more.")


def test_why_colours_the_clause_and_gives_a_weight_on_focus_and_hover(panel, harsh):
    page = panel(harsh)
    row = page.locator("[data-key=row-sells-data]")
    why = row.get_by_role("button", name="Why?")
    why.press("Enter")
    expect(row.get_by_role("status")).to_have_text(re.compile(r"\d\d% sure: Sells your data"))
    expect(row.locator(".weighed")).to_have_text(SALE)
    bars = row.get_by_role("listitem")
    assert sorted(bars.locator(".phrase").all_text_contents()) == sorted(row.locator("mark").all_text_contents())

    expect(row.locator(".weight:visible")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(bars.first).to_be_focused()
    expect(row.locator(".weight:visible")).to_have_text([re.compile(r"^\+\d")])
    why.focus()
    row.locator("mark").first.hover()
    expect(bars.filter(has=page.locator(".weight:visible")).locator(".phrase")).to_have_text(
        row.locator("mark").first.text_content()
    )

    why.click()
    expect(row.locator(".reasons")).to_be_hidden()
    expect(row.locator("q")).to_have_text(SALE)


def test_why_says_what_went_wrong_then_recovers_and_outlives_a_new_verdict(chromium, panel, harsh):
    page = panel(harsh)
    row = page.locator("[data-key=row-sells-data]")
    held = []
    chromium.context.route("**/v1/explain", lambda route: held.append(route))
    row.get_by_role("button", name="Why?").click()
    expect(row.get_by_role("status")).to_have_text("Weighing the words…")
    assert chromium.until(lambda: held, 5)
    assert held[0].request.post_data_json == {"quote": SALE, "label": "sells-data", "lead_in": ""}
    held[0].fulfill(status=503, json={"error": "Smallprint is busy."})
    expect(row.get_by_role("status")).to_have_text("No explanation. Smallprint is busy.")
    row.get_by_role("button", name="Try again").click()
    assert chromium.until(lambda: held[1:], 5)
    held[1].continue_()
    expect(row.locator(".chart")).to_be_visible()

    chromium.change_settings(threshold=0.1)
    expect(page.locator(".sum")).to_contain_text("threshold of 10")
    expect(row.locator(".chart")).to_be_visible()
    assert len(held) == 2


def test_phrases_are_placed_by_code_points_and_stay_text(chromium):
    phrases = [
        {"start": 13, "end": 17, "phrase": "sell", "weight": 2},
        {"start": 3, "end": 6, "phrase": "<b>", "weight": -0.5},
    ]
    explanation = {"method": "weights", "confidence": 1, "text": "🍪𝐖 <b> 🍪 may sell 🍪.", "phrases": phrases}
    assert chromium.inside.evaluate(DRAW, explanation) == {
        "parts": [["", "🍪𝐖 "], ["against", "<b>"], ["", " 🍪 may "], ["for", "sell"], ["", " 🍪."]],
        "bars": [["sell: +2, for", "1"], ["<b>: −0.5, against", "0.25"]],
    }


def test_the_viewer_explains_too(chromium, harsh_terms):
    page = chromium.open(f"{chromium.origin}/viewer/viewer.html")
    page.get_by_label("Check a file").set_input_files(harsh_terms)
    row = page.locator("[data-key=row-sells-data]")
    row.get_by_role("button", name="Why?").click()
    expect(row.locator(".weighed")).to_have_text(SALE)


def test_the_concerns_points_add_up_to_the_risk(chromium, panel, harsh):
    page = panel(harsh)
    page.get_by_role("heading", name="How the risk adds up").click()
    risk = int(smallprint.scan(html=harsh).risk * 100)
    expect(page.get_by_text(f"A risk of {risk} reaches your warning threshold of 50.")).to_be_visible()
    expect(page.locator(".sum li", has_text="Sells your data")).to_be_visible()
    assert sum(int(points) for points in page.locator(".sum b").all_text_contents() if points != "<1") == risk
    chromium.change_settings(threshold=1)
    expect(page.get_by_text(f"A risk of {risk} is under your warning threshold of 100.")).to_be_visible()


@pytest.mark.parametrize(
    ("style", "scheme", "width"), [("", "light", 1280), (DARK, "dark", 340)], ids=["light", "dark and narrow"]
)
def test_everything_unfolded_follows_the_page_s_colours_passes_axe_and_fits(panel, harsh, axe, style, scheme, width):
    page = panel(saying(harsh, EMAIL, NO_PHONE) + style)
    expect(page.locator(".report")).to_have_css("color-scheme", scheme)
    # Tall, since axe judges the contrast only of what is in view.
    page.set_viewport_size({"width": width, "height": 1800})

    def check() -> None:
        expect(page.locator(".chart")).to_be_visible()
        page.locator(".chart li").first.focus()
        assert axe(page, "smallprint-banner") == []
        for part in (".bar", ".content"):
            assert page.locator(part).evaluate("(part) => part.scrollWidth <= Math.min(part.clientWidth, innerWidth)")

    page.get_by_role("heading", name="How the risk adds up").click()
    page.locator("[data-key=row-forced-arbitration]").get_by_role("button", name="Why?").first.click()
    check()
    label = open_label(page)
    page.get_by_role("heading", name="Not stated").click()
    cell(page, "Contact_Phone_Number_1stParty").click()
    label.get_by_role("button", name="Why?").click()
    check()
