"""Mark one answer, and name the mistake behind it."""
