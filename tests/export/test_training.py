"""The whole recipe, on a tiny corpus of our own sentences and a tiny encoder."""

import json
import lzma
from itertools import cycle, islice

import click
import pytest
import torch
from click.testing import CliRunner
from sklearn.base import clone
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from smallprint.analysis import Scanner
from smallprint.bundle import bundled
from smallprint_export import examples
from smallprint_export.behaviour import suite
from smallprint_export.cli import main
from smallprint_export.corpora import claudette
from smallprint_export.practices import comparison
from smallprint_export.training import finetune, network
from smallprint_export.training.cli import check_behaviour
from smallprint_export.training.material import Material

# ToS;DR case, rating, topic, CLAUDETTE category, our label, wording
CLAUSES = [
    (339, "bad", "Dispute Resolution", "a", "forced-arbitration", "Disputes with {} go to binding arbitration."),
    (396, "bad", "Personal Data", None, "sells-data", "{} may sell your personal data to brokers."),
    (193, "good", "Personal Data", None, "no-data-sale", "{} never sells what it knows about you."),
    (293, "neutral", "Governance", "ltd", "liability-limit", "{} is not liable for any damage."),
    (152, "neutral", "Governance", None, "-", "You must be sixteen to join {}."),
]


PRACTICES = [
    ("We collect your email address.", "Contact_E_Mail_Address_1stParty", "PERFORMED"),
    ("Our partners collect your location.", "Location_3rdParty", "PERFORMED"),
    ("We never collect your phone number.", "Contact_Phone_Number_1stParty", "NOT_PERFORMED"),
    ("Keep your password secret.", None, None),
]


def app_segments():
    for policy, split in enumerate(islice(cycle(["TRAINING", "VALIDATION", "TEST"]), 12)):
        for number, (text, practice, modality) in enumerate(PRACTICES[policy % 2 :]):
            labelled = {"text": text, "annotations": [{"practice": practice, "modality": modality}] * bool(practice)}
            yield {"policy_id": policy, "segment_id": number, "split": split, **labelled, "sentences": [labelled]}


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    path.write_bytes(lzma.compress(content) if path.suffix == ".xz" else content)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    services, documents, points, sentences = [], [], [], []
    mined = ["source\tstart\tend\tsplit\tlabels"]
    for number, split in enumerate(islice(cycle(["train", "dev", "test"]), 12)):
        name, grade, text = f"Firm{number}", "AE"[number % 2], ""
        for case, _, _, category, label, wording in CLAUSES[0 if grade == "E" else 2 :]:
            quote = wording.format(name)
            span = {"start": len(text), "end": len(text) + len(quote)}
            text += quote + "\n"
            ids = {"service_id": name, "document_id": name, "case_id": case}
            points.append({**ids, **span, "quote": quote, "status": "approved", "lang": "en", "split": split})
            sentences.append(
                {"text": quote, "original_text": quote, "labels": [category] * bool(category), "split": split}
            )
            mined.append(f"tosdr/{name}\t{span['start']}\t{span['end']}\t{split}\t{label}")
        text += "".join(f"Section {n} of this agreement describes the service that you use.\n" for n in range(35))
        title = "Privacy Policy" if number % 4 else "Terms of Service"
        documents.append(
            {"id": name, "service_id": name, "service": name, "name": title, "lang": "en", "split": split, "text": text}
        )
        services.append({"id": name, "split": split, "grade": grade, "verdict_set": True})
    write_rows(data / "tosdr/cases.jsonl", [{"id": c[0], "rating": c[1], "topic": c[2], "weight": 50} for c in CLAUSES])
    for name, rows in (("services", services), ("documents", documents), ("points", points)):
        write_rows(data / f"tosdr/{name}.jsonl.xz", rows)
    write_rows(data / "claudette/tos50_sentences.jsonl.xz", sentences)
    for name in ("multi50_en", "tos100"):
        extra = [(f"{name} - {split}", split) for split in ("test", "dev", None)] + [(sentences[-1]["text"], None)]
        rows = [{"text": text, "labels": ["other"], "lexglue_split": split} for text, split in extra]
        write_rows(data / f"claudette/{name}_sentences.jsonl.xz", rows)
    write_rows(data / "app350/segments.jsonl.xz", app_segments())
    strings = {"data_types": [{"features": ["email"]}], "modalities": {"NO": ["never"]}, "parties": {"3": ["partners"]}}
    (data / "app350/features.yml").write_text(json.dumps(strings), encoding="utf-8")
    written = data / "examples/round-1/written"
    written.mkdir(parents=True)
    (written / "all.txt").write_text("".join(f"{c[4]} | {c[5].format('Acme')}\n" for c in CLAUSES), encoding="utf-8")
    (written.parent / "mined.tsv").write_text("\n".join(mined), encoding="utf-8")
    return data


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    tokenizer = Tokenizer.from_file(str(bundled("models") / "concerns/tokenizer.json"))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    torch.manual_seed(0)
    BertModel(
        BertConfig(hidden_size=32, num_hidden_layers=3, num_attention_heads=2, intermediate_size=64)
    ).save_pretrained(folder)
    return str(folder)


def export(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(scope="module")
def trained(corpus, base, tmp_path_factory):
    run, models = tmp_path_factory.mktemp("run"), tmp_path_factory.mktemp("models")
    only = ("--only", "concerns", "--only", "kind", "--only", "practices")
    folders = ("--data", corpus, "--examples", corpus / "examples", "--run", run, "--models", models)
    export("train", "--base", base, *folders, *only)
    return models


def test_training_writes_models_that_load_and_have_learnt(trained):
    scorer = Scanner(trained).scorer
    sale, age = scorer.confidences([CLAUSES[1][5].format("Zed"), CLAUSES[4][5].format("Zed")])
    assert sale[scorer.labels.index("sells-data")] > age[scorer.labels.index("sells-data")]
    assert "CC BY-SA 3.0" in (trained / "concerns/README.md").read_text(encoding="utf-8")


def test_evaluation_prints_every_figure_and_draws_the_plots(trained, corpus, tmp_path):
    output = export(
        "evaluate", "--data", corpus, "--examples", corpus / "examples", "--models", trained, "--plots", tmp_path
    )
    for line in ("UNFAIR-ToS macro-F1: 0.", "topic accuracy: ", "AUC of length alone: 1.000", " of 2 |"):
        assert line in output
    assert "\nPERFORMED, all practices, micro-F1: 1.000" in output
    assert {file.stem for file in tmp_path.iterdir()} == {"roc", "calibration", "confusion"}


def test_the_comparison_tables_and_plots_every_pairing(corpus, base, tmp_path, monkeypatch):
    for name, (first, *_) in comparison.CLASSIFIERS.items():
        few = {"n_estimators": 2} if "n_estimators" in first.get_params() else {}
        monkeypatch.setitem(comparison.CLASSIFIERS, name, [clone(first).set_params(**few)])
    output = export("compare", "--data", corpus, "--base", base, "--plot", tmp_path / "plot.png")
    assert len([line for line in output.splitlines() if line.endswith("% |")]) == 7 * 7
    assert "| words by place | logistic regression | 1.000 / 1.000 | 1.000 / 1.000 |" in output
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_model_that_behaves_worse_does_not_replace_the_shipped_one(trained, monkeypatch):
    some_cases = suite.build_suite(quick=True)[::10]
    monkeypatch.setattr(suite, "build_suite", lambda **_: some_cases)
    with pytest.raises(click.ClickException, match="fail more behavioural tests"):
        check_behaviour(trained, bundled("models"))


def test_an_interrupted_stage_resumes_to_the_same_weights(corpus, base, tmp_path, monkeypatch):
    material = Material(corpus, corpus / "examples", network.base_tokenizer(base))
    monkeypatch.setattr(finetune, "_CHECKPOINT_EVERY", 2)

    def train(name):
        model = network.Network(base, material.outputs)
        finetune.finetune(model, material.tokenizer, material.corpora, finetune.Schedule(10, 1e-3, 0), tmp_path / name)
        return model.state_dict()

    def save_then_stop(state, file, save=finetune.save):
        save(state, file)
        raise KeyboardInterrupt

    whole = train("whole.pt")
    with monkeypatch.context() as patch:
        patch.setattr(finetune, "save", save_then_stop)
        with pytest.raises(KeyboardInterrupt):
            train("broken.pt")
    assert (tmp_path / "broken.checkpoint").exists()
    torch.testing.assert_close(train("broken.pt"), whole)


def test_the_benchmarks_dev_and_test_sentences_stay_out_of_training(corpus):
    extra = [sentence for sentence in claudette.training_sentences(corpus) if not sentence.in_benchmark]
    assert [sentence.text for sentence in extra] == ["multi50_en - None", "tos100 - None"]
    assert extra[0].unknown == {"use", "law", "j"}


def test_mined_labels_resolve_to_their_text(corpus):
    first = next(examples.mined(corpus, corpus / "examples"))
    assert (first.text, first.labels) == ("Firm0 never sells what it knows about you.", {"no-data-sale"})
