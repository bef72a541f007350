import pytest

from smallprint.analysis.statements.criteria import TITLES, CriteriaReader
from smallprint.bundle import bundled
from smallprint.reading.document import Clause

STRUCTURE = "Example Tea Limited is a wholly owned subsidiary, incorporated and headquartered in England."
TRAINING = "All our employees complete modern slavery training, and suppliers must sign our code of conduct."
APPROVAL = "This statement was approved by the Board of Directors on 3 May 2021."


@pytest.fixture(scope="module")
def reader():
    return CriteriaReader(bundled("models"))


def quotes(reader, sentences):
    criteria = reader.read([Clause(text, 0, len(text)) for text in sentences])
    return {criterion.id: [passage.quote for passage in criterion.evidence] for criterion in criteria}


def test_each_criterion_quotes_the_sentences_that_report_it(reader):
    found = quotes(reader, [STRUCTURE, TRAINING, APPROVAL])
    assert (found["structure"], found["mitigation"], found["approval"]) == ([STRUCTURE], [TRAINING], [APPROVAL])
    assert found["remediation"] == []


def test_only_the_surest_few_sentences_are_quoted(reader):
    assert len(quotes(reader, [TRAINING] * 100)["mitigation"]) == 3


def test_an_empty_statement_lists_all_nine_without_evidence(reader):
    assert quotes(reader, []) == {name: [] for name in TITLES}
