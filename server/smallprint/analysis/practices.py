"""What a document says is collected, and by whom: its practices, and the label that sums them up."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.mentions import Mention, MentionFinder
from smallprint.inference.practices import PracticeModel
from smallprint.reading.clauses import wording
from smallprint.reading.document import Clause, Document, Paragraph
from smallprint.report import LabelCell, LabelRow, Practice, Stated, WeightedPhrase

# "No" comforts, so a denial that holds only for children or for a sale is no "No".
_NARROW = re.compile(
    r"\b(?:child|children|minors?|knowingly|under (?:the age|\d))"
    r"|(?:not|never|n['’]t):?(?: (?:\w+ly|be|ever)){0,2} (?:sell|sold|rent|trade)(?!.*\b(?:shar|disclos|giv))",
    re.IGNORECASE,
)
_PASSES_ON = re.compile(r"shar|disclos|giv|pass|reveal|provid|transfer")
_TAKES_IN = re.compile(r"collect|gather|stor|keep|retain|sav|record|log|track|access|ask|obtain|receiv|us$")
_REST_OF_VERBS = 6  # words
# A clause that does not name the data is never scored. Explanations count from here, so that the name gets its due.
UNNAMED_LOGIT = -9.2  # one in ten thousand
_EVEN, _SURE = 0.5, 0.85  # a party in doubt gives way to one that is plainly meant


class Claim(NamedTuple):
    """One mention read as one practice."""

    practice: str
    confidence: float
    holds: bool
    mention: Mention

    @property
    def performed(self) -> bool:
        return self.mention.denial is None


class PracticeReader:
    def __init__(self, folder: ModelFolder) -> None:
        self._model = PracticeModel(folder)
        self._config = self._model.config
        self._finder = MentionFinder(self._config.kinds)
        self._practices = self._config.practices()
        self._names = {place: name for name, place in self._practices.items()}
        self.names = tuple(self._practices)

    def read(self, document: Document, clauses: Sequence[Clause]) -> list[Practice]:
        """A table's row that says "Collected: No" only names data in its other cells."""
        refused = {cell.row_heading for cell in document.paragraphs if _is_refusal(cell)}

        def only_names(paragraph: Paragraph) -> bool:
            return (paragraph.row_heading or paragraph.text) in refused and not _is_refusal(paragraph)

        stating = (clause for clause in clauses if not only_names(document.paragraphs[clause.paragraph]))
        return [practice for clause in stating for practice in self._stated_in(clause)]

    def label(self, practices: Sequence[Practice]) -> tuple[LabelRow, ...]:
        """Collecting anywhere in the document outweighs a denial elsewhere."""
        said = {(practice.practice, practice.performed) for practice in practices}

        def cell(name: str) -> LabelCell:
            stated = Stated.YES if (name, True) in said else Stated.NO if (name, False) in said else Stated.NOT_STATED
            return LabelCell(name, stated)

        return tuple(
            LabelRow(
                group=kind.group,
                data=kind.data,
                first_party=cell(self._names[name, 0]),
                third_party=cell(self._names[name, 1]) if kind.has_parties else None,
            )
            for name, kind in self._config.kinds.items()
            if practices
        )

    def title(self, practice: str, performed: bool = True) -> str:
        kind, party = self._practices[practice]
        subject = ("They", "Third parties")[party]
        return f"{subject} {'collect' if performed else 'don’t collect'} {self._config.kinds[kind].phrase}"

    def confidence(self, text: str, practice: str) -> float:
        claim = self._surest(text, practice)
        return claim.confidence if claim else 0.0

    def performed(self, text: str, practice: str) -> bool:
        claim = self._surest(text, practice)
        return claim.performed if claim else True

    def weights(self, text: str, practice: str) -> list[WeightedPhrase]:
        """Exact: added to UNNAMED_LOGIT, they give the logit. A pair of words gives half of its weight to each."""
        if not (claim := self._surest(text, practice)):
            return []
        mention = claim.mention
        features, weights = self._model.weights(mention)
        by_word = np.zeros(len(mention.words))
        for (_, _, first, last), weight in zip(features, weights[:, self._practices[practice][1]], strict=True):
            by_word[first : last + 1] += weight / (last + 1 - first)
        cue = mention.cue
        by_word[cue.start] -= UNNAMED_LOGIT
        groups = [
            cue if index == cue.start else range(index, index + 1)
            for index in range(len(by_word))
            if index not in cue[1:]
        ]
        spans = ((mention.spans[group[0]][0], mention.spans[group[-1]][1], by_word[group].sum()) for group in groups)
        return [
            WeightedPhrase(start=start, end=end, phrase=text[start:end], weight=float(weight))
            for start, end, weight in spans
            if weight
        ]

    def strongest(self, practice: str, count: int) -> list[tuple[str, float]]:
        """The cues and words that count most for the practice being performed, wherever they stand in a clause."""
        kind, party = self._practices[practice]
        names = [name for name in self._config.features if re.match(rf"\+\|(?:{kind})?\|[\w=]", name)]
        totals: dict[str, float] = {}
        for name, weight in zip(names, self._model.weigh(names, [1] * len(names))[:, party].tolist(), strict=True):
            phrase = name.rpartition("|")[2].removeprefix("=")
            totals[phrase] = totals.get(phrase, 0) + weight
        return sorted(totals.items(), key=lambda item: -item[1])[:count]

    def _stated_in(self, clause: Clause) -> Iterator[Practice]:
        text = wording(clause.text, clause.lead_in)
        mentions = self._finder.in_clause(clause.text, text)
        held = sorted((claim for claim in self._claims(text, mentions) if claim.holds), key=lambda c: c.confidence)
        for claim in {(claim.practice, claim.performed): claim for claim in held}.values():
            yield Practice(
                practice=claim.practice,
                title=self.title(claim.practice, claim.performed),
                performed=claim.performed,
                confidence=round(claim.confidence, 4),
                start=clause.start,
                end=clause.end,
                quote=clause.text,
                lead_in=clause.lead_in,
            )

    def _claims(self, text: str, mentions: Sequence[Mention]) -> Iterator[Claim]:
        if not mentions:
            return
        is_narrow = any(mention.denial for mention in mentions) and _NARROW.search(text)
        for mention, confidences in zip(mentions, self._model.confidences(mentions).tolist(), strict=True):
            needed = (self._config.not_performed,) * 2 if mention.denial else self._config.performed
            for party, confidence in enumerate(confidences):
                if name := self._names.get((mention.kind, party)):
                    is_the_others = confidence < _EVEN and max(confidences) >= _SURE
                    is_no_comfort = mention.denial and (is_narrow or (party == 0 and _denies_only_sharing(mention)))
                    holds = confidence >= needed[party] and not is_the_others and not is_no_comfort
                    yield Claim(name, confidence, holds, mention)

    def _surest(self, text: str, practice: str) -> Claim | None:
        claims = (claim for claim in self._claims(text, self._finder.find(text)) if claim.practice == practice)
        return max(claims, key=lambda claim: (claim.holds, claim.confidence), default=None)


def _denies_only_sharing(mention: Mention) -> bool:
    """What is "never shared" may still be collected, unlike what is "never shared with us"."""
    denial = mention.denial
    if not (denial and _PASSES_ON.match(mention.words[denial[-1]])):
        return False
    return not any(map(_TAKES_IN.match, mention.words[denial.start : denial.stop + _REST_OF_VERBS]))


def _is_refusal(cell: Paragraph) -> bool:
    return "collect" in cell.column_heading.lower() and cell.text.lower().rstrip(".") == "no"
