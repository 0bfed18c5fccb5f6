"""A forecast of a purse or a hopper, in each form."""
