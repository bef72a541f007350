from smallprint_export.benchmarks.times import table
from smallprint_export.benchmarks.workloads import SMALL, TEN_TIMES, USUAL, Timing


def test_a_row_holds_mean_times_the_ratio_and_the_highest_memory():
    measured = [(SMALL, 0.01, 100), (USUAL, 0.1, 110), (USUAL, 0.3, 150), (TEN_TIMES, 2.2, 140)]
    timings = [Timing("HTTP", "diff", *figures) for figures in measured]
    timings += [Timing("Extension", "scan", size, seconds) for size, seconds, _ in measured]
    assert list(table(timings))[2:] == [
        "| Scan | Extension | 10 ms | 200 ms | 2,200 ms | 11.0 | - |",
        "| Diff | HTTP | 10 ms | 200 ms | 2,200 ms | 11.0 | 150 MB |",
    ]
