"""The parts of the compiled spin. Each file has one kind of table, and the code that reads it.

`onearm.tables.spin` puts them together, and is the way in.
"""
