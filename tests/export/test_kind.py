import json
import lzma

from smallprint_export.kind import evaluate_kind, train_kind


def test_a_tiny_corpus_trains_the_same_working_model_every_time(tmp_path):
    (tmp_path / "tosdr").mkdir()
    text = " ".join(f"We may share your personal data with partner {number}." for number in range(50))
    with lzma.open(tmp_path / "tosdr/documents.jsonl.xz", "wt") as documents:
        for split in ("train", "test"):
            print(json.dumps({"name": "Privacy Policy", "lang": "en", "split": split, "text": text}), file=documents)

    train_kind(tmp_path, tmp_path / "first")
    train_kind(tmp_path, tmp_path / "second")

    for name in ("model.onnx", "config.json", "README.md"):
        assert (tmp_path / "first/kind" / name).read_bytes() == (tmp_path / "second/kind" / name).read_bytes()
    assert evaluate_kind(tmp_path, tmp_path / "first")["policies judged"] == 1
