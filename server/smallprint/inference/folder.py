"""A model is a folder: ONNX graphs, a tokenizer, `config.json`, a card and their checksums."""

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

_CHECKSUMS = "SHA256SUMS"  # as `sha256sum` writes and checks them
_FIX = "Reinstall Smallprint, or put back a good copy."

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
        return self._open("config.json", _checksum)

    def seal(self) -> None:
        """The last step of training. A changed weight, or another training's config, would load and answer wrongly."""
        files = sorted(file for file in self.path.iterdir() if file.suffix in (".onnx", ".json"))
        (self.path / _CHECKSUMS).write_bytes("".join(f"{_checksum(file)}  {file.name}\n" for file in files).encode())

    def check(self) -> None:
        """Raises ModelError for any sealed file that is missing or has changed, without loading it."""
        for name in self._checksums():
            self._open(name, _checksum)

    def _checksums(self) -> dict[str, str]:
        """Empty while the model is still being trained."""
        return _read(self.path / _CHECKSUMS, _listed) if (self.path / _CHECKSUMS).exists() else {}

    def _open(self, name: str, load: Callable[[Path], T]) -> T:
        file = self.path / name
        if (sealed := self._checksums().get(name)) and sealed != _read(file, _checksum):
            raise ModelError(f"The model file {file} is damaged, or belongs to another version of the model. {_FIX}")
        return _read(file, load)


def _checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _listed(file: Path) -> dict[str, str]:
    lines = file.read_text(encoding="ascii").splitlines()
    return {name: checksum for checksum, name in map(str.split, lines)}


def _read(file: Path, load: Callable[[Path], T]) -> T:
    if not file.is_file():
        raise ModelError(f"The model file {file} is missing. {_FIX}")
    try:
        return load(file)
    except PermissionError as error:
        raise ModelError(f"The model file {file} may not be read. Give your user permission to read it.") from error
    except Exception as error:  # onnxruntime and tokenizers raise nothing narrower
        raise ModelError(f"The model file {file} is damaged. {_FIX}") from error
