"""Results as terminal text, figures and HTML. Nothing here decides anything."""
