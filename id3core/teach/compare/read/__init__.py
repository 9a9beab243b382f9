"""From a printed tree to a Tree, in any layout. `pasted` runs the stages, in this order:

`outline` finds the nesting, `phrases` what each line says, `written` the tree among the lines,
`pairing` which of the table's names its words are, and `meaning` the splits for the engine.
`encoders` knows how a library may have changed the table first.

Signs and numbers come from `learn/signs.py`, and names are looked up by `data/names.py`, as they
are in a typed condition. What is here is how to find them among whatever else was printed.
"""
