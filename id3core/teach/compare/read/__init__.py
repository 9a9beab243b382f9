"""From a printed tree to a Tree, in any layout. `pasted` runs the stages.

`own` reads ID3 Lab's own exports exactly. For any other text, `outline` finds the nesting,
`phrases` what each line says, and `written` the tree among the lines. Then `pairing` says which of
the table's names its words are, and `meaning` makes the splits for the engine. `encoders` knows
how a library may have changed the table first.

A word is taken for a count, a prefix or drawing only after it has failed to match a name.
"""
