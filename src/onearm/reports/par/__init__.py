"""The PAR sheet's views: `as_text`, `as_json`, the HTML `page` and the `workbook`.

`files` picks one by a file's name. What they say in common is in `wording` and `notes`. Nothing is
imported here, so that the terminal never waits for Jinja or XlsxWriter.
"""
