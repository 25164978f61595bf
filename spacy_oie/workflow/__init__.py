"""The steps of `projects/openie`."""
