"""The commands: pyopt, pytranslate and pyrun."""
