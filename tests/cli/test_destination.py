import os
import stat

import pytest

from smallprint.cli.destination import destination
from smallprint.errors import SmallprintError


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "report.html").write_text("earlier")
    return tmp_path / "report.html"


def test_an_interrupted_scan_leaves_the_earlier_file_and_nothing_else(earlier, tmp_path):
    with pytest.raises(KeyboardInterrupt), destination(earlier, []) as stream:
        stream.write("half")
        stream.flush()
        raise KeyboardInterrupt
    assert (earlier.read_text(), list(tmp_path.iterdir())) == ("earlier", [earlier])


def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(earlier, tmp_path):
    earlier.chmod(0o600)
    (tmp_path / "link").symlink_to(earlier)
    with destination(tmp_path / "link", ["absent.txt", "https://shop.test/" + "x" * 5000]) as stream:
        stream.write("é\r\n")
    assert (earlier.read_bytes(), stat.S_IMODE(earlier.stat().st_mode)) == ("é\r\n".encode(), 0o600)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_not_overwritten_under_another_name(earlier, tmp_path, link):
    link(earlier, tmp_path / "alias")
    with pytest.raises(SmallprintError, match="is one of the inputs"), destination(tmp_path / "alias", [str(earlier)]):
        pass
    assert earlier.read_text() == "earlier"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with destination(tmp_path / "pipe", []) as stream:
            stream.write("report")
        assert reader.read() == "report"


def test_a_missing_folder_is_named_before_any_work(tmp_path):
    with pytest.raises(SmallprintError, match="cannot be written: No such"), destination(tmp_path / "no" / "a.csv", []):
        pytest.fail("The scan began.")
