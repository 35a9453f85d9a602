"""Finds and loads plugins, and reports their mistakes. Their authors import `pyopt.extend`.

`loader` runs a plugin, `declarations` checks the classes that it defines, `installed` reads entry
points, and `mistakes` turns an exception into an error at the plugin's own line.
"""
