"""Labelled text: the record, FinCorpus.CN, DuIE, annotation exports and data set folders."""
