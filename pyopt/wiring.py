"""Connects the hooks through which lower layers reach higher ones."""

from __future__ import annotations

from pyopt import hooks


@hooks.printing.connect
def _printing() -> hooks.Printing:
    from pyopt.syntax import printer

    return printer


@hooks.bytecode.connect
def _bytecode() -> hooks.Bytecode:
    from pyopt.bytecode import reader

    return reader


@hooks.dialect_table.connect
def _dialect_table() -> hooks.DialectTable:
    from pyopt import dialects

    return dialects


@hooks.pass_table.connect
def _pass_table() -> hooks.PassTable:
    from pyopt import passes

    return passes


@hooks.installed_plugins.connect
def _installed_plugins() -> hooks.InstalledPlugins:
    from pyopt.plugins import installed

    return installed


@hooks.plugin_mistakes.connect
def _plugin_mistakes() -> hooks.PluginMistakes:
    from pyopt.plugins import mistakes

    return mistakes


@hooks.tablegen.connect
def _tablegen() -> hooks.TableGen:
    from pyopt.tablegen import loader

    return loader


@hooks.loader.connect
def _loader() -> hooks.Loader:
    from pyopt.native import loading

    return loading


@hooks.older_syntax.connect
def _older_syntax() -> hooks.OlderSyntax:
    from pyopt.compat import upgrades

    return upgrades


@hooks.older_flags.connect
def _older_flags() -> hooks.OlderFlags:
    from pyopt.compat import flags

    return flags
