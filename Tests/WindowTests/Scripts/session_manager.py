"""Runs a command beside a session manager that prints what it is asked: session_manager.py COMMAND..."""
from gi.repository import GLib

from bus_service import serve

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


serve("org.gnome.SessionManager", "/org/gnome/SessionManager", INTERFACE, answer)
