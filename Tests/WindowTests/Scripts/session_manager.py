"""Runs a command beside a session manager that prints what it is asked: session_manager.py COMMAND..."""
import subprocess
import sys

from gi.repository import Gio, GLib

INTERFACE = """<node><interface name="org.gnome.SessionManager">
<method name="RegisterClient"><arg type="s"/><arg type="s"/><arg type="o" direction="out"/></method>
<method name="Inhibit"><arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/>
<arg type="u" direction="out"/></method>
<method name="Uninhibit"><arg type="u"/></method></interface></node>"""


def answer(bus, sender, path, interface, method, arguments, call):
    if method == "RegisterClient":
        call.return_value(GLib.Variant("(o)", ["/org/gnome/SessionManager/Client1"]))
    elif method == "Inhibit":
        print(method, *arguments.unpack()[2:], flush=True)
        call.return_value(GLib.Variant("(u)", [7]))
    else:
        print(method, *arguments.unpack(), flush=True)
        call.return_value(None)


def run(bus, name):
    program = subprocess.Popen(sys.argv[1:])
    GLib.timeout_add(20, lambda: program.poll() is None or sys.exit(program.returncode))


session = Gio.bus_get_sync(Gio.BusType.SESSION)
session.register_object("/org/gnome/SessionManager",
                        Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], answer)
Gio.bus_own_name_on_connection(session, "org.gnome.SessionManager", 0, run, None)
GLib.MainLoop().run()
