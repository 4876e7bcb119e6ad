"""From a document to a report: its prose, its tables, its glossary, whose it is and for which year."""
