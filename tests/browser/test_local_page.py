"""The daemon's own page, in a Chromium without the extension."""

import re
import threading
from urllib.parse import urlsplit

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from werkzeug.serving import make_server

from smallprint.analysis import Scanner
from smallprint.web.app import create_app
from smallprint.web.lanes import Lanes
from smallprint_export.benchmarks.site import serve

MARKUP = '<script>document.title = "ran"</script><img src="/pixel" onerror="document.title = 1">'
DROP = """([names, text]) => {
    const dataTransfer = new DataTransfer();
    for (const name of names) dataTransfer.items.add(new File([text], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def site():
    with serve() as own:
        yield own


@pytest.fixture(scope="module")
def origin(site):
    """The daemon's app, with a policy that admits the tests' site alone."""
    admitted = ("127.0.0.1", urlsplit(site.origin).port)
    app = create_app(Scanner(), Lanes(), lambda address, port: (str(address), port) == admitted)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def page(without_extension, origin):
    """Whatever a test does, the page must ask nothing of anyone else, and break no rule of its own."""
    faults = []

    def note_violation(message):
        # axe-core, which has no address, breaks the policy too.
        if re.search("Security Policy|Trusted", message.text) and message.location["url"]:
            faults.append((message.text, message.location))

    with without_extension.new_page() as page:
        page.on("request", lambda request: request.url.startswith(f"{origin}/") or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note_violation)
        page.goto(origin)
        yield page
    assert faults == []


def paste(page, text):
    page.get_by_text("Paste text").click()
    page.get_by_label("Text to check").fill(text)
    page.get_by_role("button", name="Check").click()


def enter(page, address):
    page.get_by_label("Address of").fill(address)
    page.keyboard.press("Enter")


def hold(page, route):
    """Keeps the next request to this route from the daemon."""
    held = []
    page.route(f"**/v1/{route}", lambda request: held.append(request), times=1)
    return held


def test_an_address_gives_a_report_with_highlights_reasons_and_topics(page, site, harsh, painted):
    enter(page, site.put("/terms", harsh))
    expect(page.locator(".headline")).to_contain_text("WARNING")
    assert "arbitration" in painted(page, "severe")
    row = page.locator('[data-key="row-forced-arbitration"]')
    row.locator(".quote").first.click()
    assert painted(page, "chosen") == row.locator("q").first.text_content()
    with page.expect_response("**/v1/explain") as reply:
        row.get_by_text("Why?").first.click()
    expect(row.get_by_text(reply.value.json()["phrases"][0]["phrase"], exact=True).first).to_be_visible()
    page.get_by_role("button", name="All clauses").click()
    expect(page.get_by_role("heading", name="Dispute Resolution")).to_be_visible()


def test_markup_in_a_policy_or_a_file_name_shows_as_text(page, harsh_terms):
    text = harsh_terms.read_text(encoding="utf-8").replace("binding arbitration", f"binding arbitration {MARKUP}")
    page.evaluate(DROP, [["<img src=pixel>.txt"], text])
    expect(page.locator("article")).to_contain_text(MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text("<img src=pixel>.txt")
    assert (page.locator("body script, img[src$=pixel]").count(), page.title()) == (0, "Smallprint")


def test_the_slider_changes_the_verdict_and_the_saved_report_without_a_new_scan(page, fair_terms):
    page.get_by_text("File", exact=True).click()
    page.get_by_label("Drop a file").set_input_files(fair_terms)
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    scans = hold(page, "scan")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".headline")).to_contain_text("WARNING")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save report").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert (download.value.suggested_filename, scans) == ("smallprint-fair-terms.html", [])
    assert "WARNING: YOUR ATTENTION REQUIRED" in saved and "GOOD TO GO" not in saved


def test_a_newer_request_ends_the_older_one(page, site, harsh, fair):
    hold(page, "scan")
    enter(page, site.put("/fair", fair))
    expect(page.get_by_role("status")).to_contain_text("/fair")
    with page.expect_event("requestfailed"):
        enter(page, site.put("/harsh", harsh))
    expect(page.locator(".headline")).to_contain_text("WARNING")
    hold(page, "verdict")
    page.get_by_role("slider").press("End")
    with page.expect_event("requestfailed"):
        page.get_by_role("slider").press("Home")
    expect(page.locator(".headline")).to_contain_text("WARNING")


def test_each_failure_names_its_cause_and_loses_nothing(page, origin, site, fair_terms):
    problem = page.get_by_role("alert")
    causes = {"": "Enter the", "some words": "not a web address", origin: "private network", f"{site.origin}/no": "404"}
    for address, cause in causes.items():
        enter(page, address)
        expect(problem).to_contain_text(cause)
    for names, cause in [(["a.pdf"], "PDF"), (["a.txt", "b.txt"], "one file at a time")]:
        page.evaluate(DROP, [names, "Hello"])
        expect(problem).to_contain_text(cause)
    text = fair_terms.read_text(encoding="utf-8")
    paste(page, text)
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    page.route("**/v1/*", lambda request: request.abort())
    page.get_by_role("slider").press("Home")
    expect(page.locator(".bar")).to_contain_text(re.compile("CAN'T TELL.*no longer running"))
    page.get_by_role("button", name="Save report").click()
    expect(problem).to_contain_text("not saved")
    page.get_by_role("button", name="Check another").click()
    expect(page.get_by_label("Text to check")).to_have_value(text)
    expect(page.get_by_label("Text to check")).to_be_focused()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_the_form_and_the_report_pass_axe_and_fit_the_window(page, axe, harsh_terms, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for key in ["Shift+Tab", "ArrowLeft", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("Choose a file")
    assert axe(page) == []
    paste(page, harsh_terms.read_text(encoding="utf-8"))
    expect(page.locator(".bar")).to_be_focused()
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_narrow_window_goes_to_a_clause_and_back(page, harsh_terms):
    page.set_viewport_size({"width": 360, "height": 640})
    paste(page, harsh_terms.read_text(encoding="utf-8"))
    quote = page.locator(".row .quote").first
    quote.click()
    expect(page.locator("article p", has_text=quote.locator("q").text_content())).to_be_in_viewport()
    page.get_by_role("button", name="Back to the findings").click()
    expect(quote).to_be_in_viewport()
    expect(quote).to_be_focused()


def compare(page, before="Old terms.", after="New terms.", *, answer=None):
    """With an `answer`, the daemon is not asked."""
    if answer:
        page.route("**/v1/diff", lambda route: route.fulfill(json=msgspec.to_builtins(answer)))
    page.get_by_role("link", name="Compare two versions").click()
    for name, text in (("Before", before), ("After", after)):
        side = page.get_by_role("group", name=name)
        side.get_by_text("Paste text").click()
        side.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Compare", exact=True).click()


def test_two_pasted_versions_are_compared_and_back_keeps_them(page, fair_terms, worse_terms):
    compare(page, fair_terms.read_text(encoding="utf-8"), worse_terms.read_text(encoding="utf-8"))
    expect(page.locator(".change").first).to_contain_text(re.compile("Worse Added.*binding arbitration"))
    page.go_back()
    expect(page.get_by_role("group", name="After").get_by_role("textbox")).to_have_value(re.compile("arbitration"))


def test_a_problem_stands_by_the_side_that_has_it(page, site, axe, fair_terms):
    compare(page, fair_terms.read_text(encoding="utf-8"), "")
    before, after = (page.get_by_role("group", name=name) for name in ("Before", "After"))
    expect(after.get_by_role("alert")).to_contain_text("Paste the text")
    after.get_by_text("Web address").click()
    after.get_by_role("textbox").fill(f"{site.origin}/absent")
    page.keyboard.press("Enter")
    expect(after.get_by_role("alert")).to_contain_text("404")
    expect(after.get_by_role("textbox")).to_be_focused()
    expect(before.locator(".problem")).to_be_empty()
    assert axe(page) == []


def test_matching_phrases_share_a_number_and_a_colour_and_context_comes_by_keyboard(page, comparison):
    compare(page, answer=comparison)
    card = page.locator(".change").last
    expect(card.locator("blockquote")).to_have_count(2)
    before, after = card.locator("blockquote").all()
    expect(before.locator("mark")).to_have_text(["will1", "30 days2"])
    expect(after.locator("mark")).to_have_text(["may1", "7 days2", "by post3"])
    colours = card.locator("mark").evaluate_all("marks => marks.map(mark => getComputedStyle(mark).backgroundColor)")
    assert colours[:2] == colours[2:4] and len(set(colours)) == 3
    expect(before).not_to_contain_text("Welcome")
    card.get_by_role("button", name="Context").press("Enter")
    expect(before).to_have_text(comparison.before.text.replace("will", "will1").replace("days", "days2"))


@pytest.mark.parametrize(("scheme", "width", "is_translation"), [("light", 1200, False), ("dark", 340, True)])
def test_a_comparison_and_its_saved_file_say_the_same_safely_and_pass_axe(
    page, axe, comparison, tmp_path, scheme, width, is_translation
):
    comparison = replace(comparison, is_translation=is_translation, after=replace(comparison.after, language="fr"))
    compare(page, answer=comparison)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save comparison").click()
    saving.value.save_as(tmp_path / "changes.html")
    said = []
    with page.context.new_page() as saved:
        saved.goto((tmp_path / "changes.html").as_uri())
        for view in (page, saved):
            view.emulate_media(color_scheme=scheme)
            view.set_viewport_size({"width": width, "height": 700})
            expect(view.locator("blockquote:lang(fr)").first).to_contain_text("<script>document.title = 'ran'</script>")
            assert "Smallprint" in view.title() and axe(view) == []
            assert view.evaluate("document.documentElement.scrollWidth") <= width
            first, second = (side.bounding_box() for side in view.locator(".change").last.locator(".change-side").all())
            assert (first["y"] == second["y"]) is (width == 1200)
            parts = view.locator(".changes").locator("h2, h3, h4, dt, p, .change-points li, mark")
            said.append(parts.all_text_contents())
    assert said[0] == said[1]
    assert ("Original" in said[0], "Before" in said[0]) == (is_translation, not is_translation)


def test_thousands_of_changes_come_in_batches_with_the_neutral_ones_folded(page, comparison):
    compare(page, answer=replace(comparison, changes=comparison.changes[:2] + comparison.changes[2:] * 2000))
    expect(page.locator(".change")).to_have_count(2)
    page.get_by_text("Other changes (2,000)").click()
    page.get_by_role("button", name="Show 50 more of 1,950").click()
    expect(page.locator(".change")).to_have_count(102)
    expect(page.locator(".change").nth(52)).to_be_focused()


def test_a_statement_has_its_evidence_and_a_saved_report_but_no_threshold(page, site, gallery, painted):
    enter(page, site.put("/statement", gallery("statement")))
    expect(page.locator(".headline")).to_have_text("MODERN SLAVERY STATEMENT")
    expect(page.get_by_role("slider")).to_be_hidden()
    assert "independent third-party auditor" in painted(page, "evidence")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save report").click()
    assert page.locator(".why").text_content() in download.value.path().read_text(encoding="utf-8")


def test_a_statement_s_problems_come_first_and_are_a_no_only_if_they_hide_nothing(page, site, gallery, axe):
    unread = {"options": [], "problems": ["Two pages are scans without text."], "criteria": []}

    def spoil(route):
        reply = route.fetch()
        route.fulfill(response=reply, json=reply.json() | {"due_diligence": [], "statement": unread})

    page.route("**/v1/scan", spoil)
    enter(page, site.put("/statement", gallery("statement")))
    expect(page.locator(".lines")).to_have_text(re.compile("^No answer.*scans without text"))
    expect(page.locator(".panel section").first).to_contain_text("scans without text")
    expect(page.locator(".source strong")).to_have_text("No answer")
    assert axe(page) == []

    unread.update(options=["no"], problems=["Some ligatures were lost."])
    page.get_by_role("button", name="Check another").click()
    enter(page, f"{site.origin}/statement")
    expect(page.locator(".source strong")).to_have_text("None found")
    expect(page.locator(".why")).not_to_contain_text("No answer")


def test_a_criterion_s_evidence_is_shown_and_painted_only_on_request(page, site, gallery, painted):
    quote = "This statement was approved by the Board"

    def cover(route):
        report = route.fetch().json()
        start = report["text"].index(quote)
        evidence = [{"start": start, "end": start + len(quote), "quote": quote, "places": []}]
        report["statement"]["criteria"] = [{"id": "approval", "title": "Approval", "evidence": evidence}]
        route.fulfill(json=report)

    page.route("**/v1/scan", cover)
    enter(page, site.put("/statement", gallery("statement")))
    covered = page.get_by_text("Covered", exact=True)
    expect(covered).to_be_visible()
    assert quote not in painted(page)
    covered.click()
    page.get_by_role("button", name=quote).click()
    assert painted(page, "chosen") == quote
    expect(page.locator("article").get_by_text(quote)).to_be_in_viewport()
