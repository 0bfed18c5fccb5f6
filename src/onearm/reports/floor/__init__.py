"""The floor's lists, report and audit: as text, as JSON, and the wording that they share."""
