"""Learning rules from labelled sentences."""
