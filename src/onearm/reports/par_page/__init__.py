"""The templates, style and charts of the PAR sheet's page."""
