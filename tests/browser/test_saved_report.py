import pypdfium2
import pytest
from playwright.sync_api import expect

import smallprint
from smallprint.sharing.html_report import report_html

SCRIPT = "<script>document.title = 'ran'</script>"


@pytest.fixture(scope="module")
def report(harsh_terms, tmp_path_factory):
    terms = tmp_path_factory.mktemp("saved") / "terms.txt"
    additions = f"\n\nWe collect your email address and your GPS location.\n\nDo not post {SCRIPT} here.\n"
    terms.write_text(harsh_terms.read_text(encoding="utf-8") + additions, encoding="utf-8")
    return smallprint.scan(terms)


@pytest.fixture
def page(without_extension, report, tmp_path):
    (tmp_path / "report.html").write_text(report_html([report]), encoding="utf-8")
    with without_extension.new_page() as opened:
        requests = []
        opened.on("request", lambda request: requests.append(request.url))
        opened.goto((tmp_path / "report.html").as_uri())
        yield opened
        assert requests == [(tmp_path / "report.html").as_uri()]


def test_a_quote_leads_to_its_highlight_and_a_script_is_only_text(page):
    quote = page.locator("a.quote").first
    quote.click()
    expect(page.locator("mark:target")).to_have_text(quote.locator("q").text_content())
    expect(page.locator("mark:target")).to_be_in_viewport()
    expect(page.locator(".full-text")).to_contain_text(SCRIPT)
    expect(page).to_have_title("terms.txt · Smallprint")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_file_fits_a_phone_and_passes_axe(page, axe, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(page) == []


def test_print_shows_every_quote_both_as_a_finding_and_in_the_text(page, report):
    with pypdfium2.PdfDocument(page.pdf()) as pdf:
        assert report.answers[-1].question in pdf[0].get_textpage().get_text_bounded()
        printed = "".join(filter(str.isalpha, "".join(sheet.get_textpage().get_text_bounded() for sheet in pdf)))
    assert min(printed.count("".join(filter(str.isalpha, finding.quote))) for finding in report.findings) >= 2
