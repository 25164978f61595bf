"""Rules over semantic hyperedges. This is the only importer of graphbrain."""
