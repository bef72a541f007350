from importlib import import_module

import pytest

from smallprint_export import cli
from smallprint_export.__main__ import main


def test_a_missing_library_is_named_with_the_extra_that_has_it(monkeypatch):
    monkeypatch.setattr(cli, "main", lambda **_: import_module("absent_library"))
    with pytest.raises(SystemExit, match=r"needs absent_library.*pip install '\.\[export\]'"):
        main()
