"""A model is a folder: ONNX graphs, a tokenizer, `config.json` and a card."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import onnxruntime
from tokenizers import Tokenizer

from smallprint.errors import ModelError

T = TypeVar("T")

onnxruntime.disable_telemetry_events()


@dataclass(frozen=True)
class ModelFolder:
    path: Path

    def config(self, shape: type[T]) -> T:
        return self._open("config.json", lambda file: msgspec.json.decode(file.read_bytes(), type=shape))

    def tokenizer(self) -> Tokenizer:
        return self._open("tokenizer.json", lambda file: Tokenizer.from_str(file.read_text(encoding="utf-8")))

    def session(self, name: str = "model.onnx") -> onnxruntime.InferenceSession:
        """A single-threaded session: small batches run faster side by side than each spread over the cores."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # Both keep memory for every length of input that they have seen.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        return self._open(name, lambda file: onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"]))

    def fingerprint(self) -> str:
        """Every training writes new figures into the config, so its hash names the model."""
        return self._open("config.json", lambda file: hashlib.sha256(file.read_bytes()).hexdigest())

    def _open(self, name: str, load: Callable[[Path], T]) -> T:
        file = self.path / name
        if not file.is_file():
            raise ModelError(f"The model file {file} is missing. Reinstall Smallprint.")
        try:
            return load(file)
        except Exception as error:  # onnxruntime and tokenizers raise nothing narrower
            raise ModelError(f"The model file {file} is damaged. Reinstall Smallprint.") from error
