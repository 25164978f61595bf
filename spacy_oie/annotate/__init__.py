"""Labelling raw text, with the rules or with an LLM."""
