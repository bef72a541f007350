"""Endings for the experts' statements. Theirs are PDFs, where any short last line is a signature; a page's is not."""

import random
from collections.abc import Sequence
from dataclasses import replace

from smallprint_export.corpora.slavery import ExpertStatement

_FOOTERS = (
    "© 2021 Example Limited",
    "Copyright 2020 Example Group plc",
    "© Copyright Example Inc 2019 All rights reserved",
    "Last updated: March 2020",
    "Privacy Policy",
    "Terms and Conditions",
    "Cookie settings",
    "Contact Us",
    "Back to top",
    "Share this page",
    "Download PDF",
    "Sign up to our newsletter",
    "Sign in",
    "www.example.co.uk",
    "Follow us on Twitter",
    "Page 2 of 2",
)
_SIGN_OFFS = (
    "This statement was approved by the Board of Directors and signed on its behalf by",
    "Approved by the board on 4 June 2020 and signed by our Chief Executive Officer",
    "It has been approved by the directors of each company and is signed by the Managing Director",
)


def with_web_endings(statements: Sequence[ExpertStatement]) -> list[ExpertStatement]:
    """One in three gains a footer, and one in twelve a sentence that both approves and signs."""
    chance = random.Random(0)
    ended = []
    for index, statement in enumerate(statements):
        footer = chance.sample(_FOOTERS, 3) if index % 3 == 0 else []
        sign_off = [chance.choice(_SIGN_OFFS)] if index % 12 == 1 else []
        criteria = [frozenset[str]()] * len(footer) + [frozenset({"approval", "signature"})] * len(sign_off)
        ended.append(
            replace(
                statement, sentences=statement.sentences + footer + sign_off, criteria=statement.criteria + criteria
            )
        )
    return ended
