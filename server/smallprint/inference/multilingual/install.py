"""Where the multilingual encoder comes from and where it is kept. It is too large to ship with Smallprint."""

import os
from pathlib import Path

from platformdirs import user_data_path

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"  # the divergence head was trained on these weights
DOWNLOAD_MEGABYTES, INSTALLED_MEGABYTES = 480, 130
INSTALL = "`smallprint translations install`"


def encoder_folder() -> Path:
    return Path(os.environ.get("SMALLPRINT_DATA_DIR") or user_data_path("smallprint", False)) / "multilingual-encoder"
