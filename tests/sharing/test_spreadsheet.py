import csv
import io

import pytest

from smallprint.sharing.spreadsheet import start_csv


def read_back(cell):
    stream = io.StringIO(newline="")
    start_csv(stream, ["cell", "absent"])({"cell": cell})
    _, (written, absent) = csv.reader(io.StringIO(stream.getvalue(), newline=""))
    assert absent == ""
    return written


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", " =1+1", "\n=1+1", "＝1+1"])
def test_a_cell_that_could_be_a_formula_stays_text(cell):
    assert read_back(cell) == f"'{cell}"


def test_nor_is_it_a_formula_where_semicolons_divide_the_cells():
    assert read_back("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize("cell", ['a, "b"\nc', "Générales; 条款", "a-b=c", "", -0.5])
def test_other_cells_come_back_as_they_were(cell):
    assert read_back(cell) == str(cell)


def test_control_characters_neither_reach_a_terminal_nor_hide_a_formula():
    assert read_back("\x00=1\x1b[2J") == "' =1 [2J"
