"""Labelled text: the record, FinCorpus.CN, and data set folders."""
