"""Serves one interface on the session bus for as long as the command in the arguments runs."""
import subprocess
import sys
from collections.abc import Callable

from gi.repository import Gio, GLib


def serve(name: str, path: str, interface: str, answer: Callable[..., None]) -> None:
    def run(bus: Gio.DBusConnection, owned: str) -> None:
        program = subprocess.Popen(sys.argv[1:])
        GLib.timeout_add(20, lambda: program.poll() is None or sys.exit(program.returncode))

    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    session.register_object(path, Gio.DBusNodeInfo.new_for_xml(interface).interfaces[0], answer)
    Gio.bus_own_name_on_connection(session, name, 0, run, None)
    GLib.MainLoop().run()
