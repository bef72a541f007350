import json
import lzma

import pytest

from smallprint.analysis import Scanner
from smallprint.analysis.statements.criteria import TITLES
from smallprint.analysis.statements.diligence import DiligenceReader
from smallprint.reading.document import Clause
from smallprint_export.corpora.slavery import ExpertStatement
from smallprint_export.statements import labels
from smallprint_export.statements.evaluation import statement_lines
from smallprint_export.statements.training import train_statements

OPENING = "Modern Slavery Statement 🌍\n\nThis statement is made under section 54 of the Modern Slavery Act 2015.\n\n"
SENTENCES = {
    "audit_self": "We regularly audit our suppliers.",
    "visit_self": "Our buyers regularly visit our suppliers.",
    "in_development": "Next year we plan to audit our suppliers.",
}


def write(file, rows):
    with (lzma.open if file.suffix == ".xz" else open)(file, "wt", encoding="utf-8") as lines:
        lines.writelines(json.dumps(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A corpus, with our labels beside it."""
    data = tmp_path_factory.mktemp("data")
    (data / "slavery").mkdir()
    texts = [{"id": option, "text": OPENING + sentence} for option, sentence in SENTENCES.items()]
    write(data / "slavery/statements_unlabelled.jsonl.xz", texts)
    spans = [
        {"id": option, "company": option, "spans": [{"start": len(OPENING), "end": len(text), "options": [option]}]}
        for option, text in (row.values() for row in texts)
    ]
    write(data / "train.jsonl", spans)
    write(data / "test.jsonl", spans)
    experts = [
        {"statement_id": f"uk-{number}", "position": position, "text": f"This is on {name}", "labels": [name]}
        for number in range(16)
        for position, name in enumerate(TITLES)
    ]
    write(data / "slavery/aims_sentences.jsonl.xz", experts)
    write(data / "aims.jsonl", [{"statement": "uk-read", "position": 2, "options": ["visit_self"]}])
    return data


@pytest.mark.filterwarnings("ignore:All-NaN")  # the corpus lacks some options
def test_a_tiny_corpus_trains_models_that_can_be_served_and_measured(data, tmp_path):
    train_statements(data, tmp_path, data)
    text = SENTENCES["visit_self"]
    assert "visit_self" in {found.option for found in DiligenceReader(tmp_path).read([Clause(text, 0, len(text))])}
    lines = "\n".join(statement_lines(Scanner(), tmp_path, data, data))
    assert "keyword rules, micro-F1: 1.000" in lines
    assert "Criteria, macro-F1 by sentence: 1.000" in lines


def test_a_label_that_was_read_corrects_the_rules():
    text = f"{OPENING}We audit our suppliers. We visit our suppliers."
    span = labels.Span(len(OPENING), text.index(" We visit"), options=frozenset())
    corrected, by_rule = labels.examples_in(labels.Labelled("a", [span]), text)
    assert (corrected.targets, by_rule.targets) == ([0, 0, 0, 0, 0], [0, 0, 1, 0, 0])
    assert by_rule.weight < corrected.weight


def test_only_the_experts_sentences_that_were_read_are_trained_on(data):
    sentences = ["We sell tea.", "We audit our suppliers.", "We visit our suppliers."]
    statements = [ExpertStatement(name, sentences, []) for name in ("uk-read", "uk-left-out")]
    [example] = labels.aims_examples(statements, data)
    assert (example.candidate.clause.text, example.targets) == (sentences[2], [0, 0, 1, 0, 0])


def test_the_sixty_test_statements_are_kept_out_of_training():
    test, train = ({statement.id for statement in labels.labelled(split)} for split in ("test", "train"))
    assert len(test) == 60
    assert not test & train


def test_evaluation_says_when_the_corpus_is_absent(tmp_path):
    [line] = statement_lines(Scanner(), tmp_path, tmp_path)
    assert "skipped" in line
