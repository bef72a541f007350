"""From corpora and labelled examples to the model folder."""
