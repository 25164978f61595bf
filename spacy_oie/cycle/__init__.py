"""CycleOIE: a T5 that writes the triples of a sentence."""
