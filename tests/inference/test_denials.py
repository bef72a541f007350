import pytest

from smallprint.inference.denials import statements


def denied(text: str) -> set[str]:
    """Which of the email address and the phone number stand in a denial."""
    lowered = text.lower()
    stretches = " ".join(lowered[start:end] for start, end, denial in statements(lowered) if denial)
    return {data for data in ("email", "phone") if data in stretches}


@pytest.mark.parametrize(
    "text",
    [
        "We will never: collect your phone number",
        "Your phone number has never been collected.",
        "Your phone number cannot be accessed by us.",
        "We refrain from collecting your phone number.",
        "We are unable to see your phone number.",
        "We promise not to store your phone number.",
        "We have no need for your phone number.",
        "Nobody collects your phone number.",
        "We do not maintain records of your phone number.",
        "We do not, however, collect your phone number.",
        "The data we collect does not include your phone number.",
        "We collect your email rather than your phone number.",
        "Instead of your phone number, we collect your email.",
        "We collect your email without asking for your phone number.",
        "We collect all account details except your phone number.",
        "We don't collect your phone number, just your email.",
        "Your email is collected, but your phone number is not.",
        "Your email is stored and your phone number is never collected.",
    ],
)
def test_a_denial_covers_only_what_is_denied(text: str) -> None:
    assert denied(text) == {"phone"}


@pytest.mark.parametrize(
    "text",
    [
        "We do not collect anything besides your email.",
        "We collect nothing except your email.",
        "We cannot provide the service without your email.",
        "You may choose not to provide your phone number.",
        "To avoid asking twice we store your email.",
        "We see which email links are popular and which are not.",
        "We cannot be held responsible for your email.",
    ],
)
def test_an_exception_or_a_double_negative_denies_nothing(text: str) -> None:
    assert denied(text) == set()
