"""From a `Doc` to clean sentences, and from strings back to word positions."""
