"""InterpretationResult v1: its catalogs, its shapes and the rules that any interpreter must keep."""
