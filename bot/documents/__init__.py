"""Files for people to keep: the report, its charts and its spreadsheets."""
