"""A simulation, in each form."""
