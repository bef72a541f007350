"""Tells a company's own statement from text that only speaks of slavery. Every scan may ask, so this loads no model."""

import re

from smallprint.analysis.naming import title_of
from smallprint.reading.document import Document, Page
from smallprint.report import Kind

SUBJECT = re.compile(r"slavery|traffick|(?:forced|child|compulsory) labou?r|transparency in supply chain", re.I)
_DECLARATION = re.compile(
    r"\bthis (?:[\w-]+ ){0,6}statement (?:is|has been|was) (?:\w+ )?(?:made|published|prepared|issued|approved)"
    r"|\bconstitutes [^.]{0,80}(?:slavery|trafficking)[^.]{0,30} statement"
    r"|\b(?:supply chains? act|sb.?657)\W{1,6}(?:disclosure|statement)",
    re.IGNORECASE,
)
_OWN_VOICE = re.compile(
    r"\b(?:we|our|this statement|the (?:company|group|firm)|(?:is|are) committed|zero.tolerance)\b", re.IGNORECASE
)
# Reporting, advising or contracting.
_OTHER_VOICE = re.compile(
    r"\b(?:said|says|told|according to|critics|campaigners|you|your|this (?:agreement|article|guide|clause)"
    r"|(?:supplier|contractor|seller|party) (?:shall|warrants)|(?:a|their) (?:\w+ ){0,3}statements?"
    r"|(?:compan|business|organi[sz]ation|firm|entit|employer)(?:ies|e?s) (?:must|should|need|will|have|are|that|with)"
    r"|their (?:own )?(?:supply|operations)|the (?:act|law|government|bill|home office))\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r'“[^“”]{30,600}”|(?<!\S)"[^"]{30,600}"')
_SENTENCE = re.compile(r"[^.!?\n]+")
_RELATED = re.compile(rf"{SUBJECT.pattern}|suppl(?:y|ier)|statement|\bact\b", re.IGNORECASE)
_NAME_IN_LETTERS = re.compile(r"(?:slavery|trafficking)(?:act)?(?:transparency)?statement|sectionofthemodernslavery")
_OPENING = 3000  # characters
_LONGEST_EXCERPT = 2000
_SHORTEST_SENTENCE = 8  # words
_SHARE_BESIDE_FURNITURE = 0.1


def is_statement(page: Page, document: Document, share: float, leads: bool) -> bool:
    """`share` is the kind model's mean probability of a statement, and `leads` whether it is the highest.

    The model knows the subject but not the speaker, and a shop's banners can outweigh a short statement.
    """
    is_titled = title_of(page, document, Kind.MODERN_SLAVERY) is not None
    if not (leads or is_titled or share >= _SHARE_BESIDE_FURNITURE):
        return False
    text = _QUOTATION.sub("", document.text)
    if not SUBJECT.search(f"{page.title} {text}"):
        return leads and len(text) <= _LONGEST_EXCERPT and bool(_OWN_VOICE.search(text))
    is_declared = bool(_DECLARATION.search(text))
    is_policy = any(title_of(page, document, kind) for kind in (Kind.TERMS, Kind.PRIVACY))
    if is_policy and not (leads and (is_declared or is_titled or not title_of(page, document, Kind.TERMS))):
        return False
    sentences = [s for s in _SENTENCE.findall(text) if s.count(" ") >= _SHORTEST_SENTENCE and _RELATED.search(s)]
    own = [sentence for sentence in sentences if _OWN_VOICE.search(sentence)]
    others = sum(bool(_OTHER_VOICE.search(sentence)) for sentence in sentences)
    if leads:
        return others <= (len(own) + 1) * (3 if is_declared else 2 if is_titled else 1)
    return (is_titled or is_declared) and any(map(SUBJECT.search, own)) and others <= len(own) + 1


def names_a_statement(page: Page, document: Document) -> bool:
    """By its letters alone, since a damaged text has lost its spaces or gained some."""
    return bool(_NAME_IN_LETTERS.search(re.sub(r"[^a-z]", "", f"{page.title} {document.text[:_OPENING]}".lower())))
