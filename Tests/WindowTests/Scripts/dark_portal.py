"""Runs a command beside a settings portal that prefers dark: dark_portal.py COMMAND..."""
from gi.repository import GLib

from bus_service import serve

INTERFACE = """<node><interface name="org.freedesktop.portal.Settings"><method name="Read">
<arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method></interface></node>"""


def answer(bus, sender, path, interface, method, arguments, call):
    is_scheme = arguments.unpack() == ("org.freedesktop.appearance", "color-scheme")
    call.return_value(GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", int(is_scheme)))]))


serve("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", INTERFACE, answer)
