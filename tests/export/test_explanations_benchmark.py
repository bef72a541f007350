from smallprint.report import Explanation, WeightedPhrase
from smallprint_export.benchmarks.explanations import top_words, without


def test_exactly_three_words_in_favour_are_erased_however_long_the_phrases():
    text = "We never sell your personal data to anyone."
    phrases = tuple(
        WeightedPhrase(start=text.index(phrase), end=text.index(phrase) + len(phrase), phrase=phrase, weight=weight)
        for phrase, weight in [("never", -5), ("sell your", 4), ("data to", 3)]
    )
    explanation = Explanation(label="", title="", method="weights", confidence=1, text=text, phrases=phrases)
    assert without(text, top_words(explanation)) == "We never personal to anyone."
