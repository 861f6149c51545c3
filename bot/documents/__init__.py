"""Makes the files that people keep: the report, charts, spreadsheets and the paper kit."""
