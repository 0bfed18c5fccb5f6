"""A tuning, before and after: as text and as JSON."""
