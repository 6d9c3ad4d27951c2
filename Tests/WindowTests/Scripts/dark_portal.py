"""Runs a command beside a settings portal that prefers dark: dark_portal.py COMMAND..."""
import subprocess
import sys

from gi.repository import Gio, GLib

INTERFACE = """<node><interface name="org.freedesktop.portal.Settings"><method name="Read">
<arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method></interface></node>"""


def answer(bus, sender, path, interface, method, arguments, call):
    is_scheme = arguments.unpack() == ("org.freedesktop.appearance", "color-scheme")
    call.return_value(GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", int(is_scheme)))]))


def run(bus, name):
    program = subprocess.Popen(sys.argv[1:])
    GLib.timeout_add(20, lambda: program.poll() is None or sys.exit(program.returncode))


session = Gio.bus_get_sync(Gio.BusType.SESSION)
session.register_object("/org/freedesktop/portal/desktop",
                        Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], answer)
Gio.bus_own_name_on_connection(session, "org.freedesktop.portal.Desktop", 0, run, None)
GLib.MainLoop().run()
