import pytest

from smallprint.reading import build_document, read_html

POLICY = "".join(
    f"<p>Section {number} says how we look after the information that you give us.</p>" for number in range(60)
)
CLAUSE = "We may sell your personal data to anyone."
PROMPT = "<div class=cookie-bar><p>We use cookies to improve your visit.</p><button>Accept all</button></div>"


def text_of(html):
    return build_document(read_html(html)).text


def test_menus_footers_and_cookie_prompts_are_left_out():
    text = text_of(
        f"<nav><a href=/>Home</a></nav><div class=sidebar>Our blog has lots of lovely news.</div><div><h1>Terms</h1>"
        f"{POLICY}</div><footer>Made with love in Leeds.</footer>{PROMPT}"
    )
    assert text == text_of(f"<h1>Terms</h1>{POLICY}")


@pytest.mark.parametrize(
    "wrapper",
    [
        "<aside>{}</aside>",
        "<header>{}</header>",
        "<footer>{}</footer>",
        "<div class=modal hidden>{}</div>",
        "<section id=cookie-consent>{}</section>",
        "<div><span>{}</span></div>",
    ],
)
def test_a_clause_is_kept_wherever_it_stands(wrapper):
    assert CLAUSE in text_of(f"<main>{POLICY}</main>{wrapper.format(CLAUSE)}")


@pytest.mark.parametrize(
    "wrapper", ["<aside>{}</aside>", "<nav>{}</nav>", "<form>{}</form>", "<div class=has-menu>{}</div>"]
)
def test_a_policy_is_kept_whatever_holds_it(wrapper):
    assert text_of(wrapper.format(POLICY)) == text_of(POLICY)


def test_an_empty_page_does_not_borrow_its_footer_or_cookie_prompt():
    assert text_of(f"<div id=app></div><footer>We shall not be liable for any errors.</footer>{PROMPT}") == ""


def test_the_title_above_the_policy_is_kept():
    text = text_of(f"<header><h1>Terms of Use</h1><p>Updated 3 May 2026</p></header><div>{POLICY}</div>")
    assert text.startswith("Terms of Use\n\nUpdated 3 May 2026\n\nSection 0")


def test_of_two_copies_the_visible_one_stays():
    copy = f"<h1>Terms</h1>{POLICY}"
    document = build_document(read_html(f"<div hidden>{copy}</div><div>{copy}</div>"))
    assert document.text == text_of(copy)
    assert document.places(0, 5)[0].block == 61


def test_a_list_repeated_under_another_lead_in_is_not_a_repeat():
    items = "<ul>" + "".join(f"<li>your details of the kind numbered {number}</li>" for number in range(30)) + "</ul>"
    assert text_of(f"<p>We collect:</p>{items}<p>We sell:</p>{items}").count("numbered 29") == 2
