"""Supervised and cycle training. Nothing that runs at extraction time imports this."""
