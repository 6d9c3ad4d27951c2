"""Stands for a screen reader: screen_reader.py KEYS COMMAND...

It starts the command, and presses each of the keys. At the start and after each, it prints one line
of JSON: the controls on show, and the cell that was last announced, with the rest of its row.

In place of a key, @ROW selects a row of the last table, @ROW:activate activates its first cell, and
@ROW:NAME clicks one of its controls.
"""
import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

CONTROLS = {"push button", "toggle button", "check box", "combo box", "text", "table", "tree table",
            "menu item", "progress bar"}
announced = []


def listen(seconds):
    end = time.time() + seconds
    while time.time() < end:
        if not GLib.MainContext.default().iteration(False):
            time.sleep(0.005)


def controls(node):
    if node.getRoleName() in CONTROLS:
        yield {"role": node.getRoleName(), "name": node.name}
    if "table" not in node.getRoleName() and node.getRoleName() != "combo box":
        for child in node:
            if child and child.getState().contains(pyatspi.STATE_SHOWING):
                yield from controls(child)


def text(cell):
    return cell.queryText().getText(0, -1)


def last_table():
    tables = [pyatspi.findAllDescendants(app, lambda node: node.getRoleName() == "table")
              for app in pyatspi.Registry.getDesktop(0)]
    return [table for found in tables for table in found][-1].queryTable()


def parts(table, row):
    return [part for column in range(table.nColumns) for part in table.getAccessibleAt(row, column)]


def act(row, name=None):
    table = last_table()
    if name is None:
        table.addRowSelection(int(row))
    elif name == "activate":
        actions = table.getAccessibleAt(int(row), 0).queryAction()
        actions.doAction([actions.getName(n) for n in range(actions.nActions)].index(name))
    else:
        next(p for p in parts(table, int(row)) if p.name == name).queryAction().doAction(0)


def survey():
    table = last_table()
    return {"selected": list(table.getSelectedRows()),
            "parts": [[f"{part.getRoleName()} {part.name}"
                       + " (on)" * part.getState().contains(pyatspi.STATE_CHECKED)
                       for part in parts(table, row)] for row in range(table.nRows)]}


def report():
    found = {"controls": [c for app in pyatspi.Registry.getDesktop(0) for c in controls(app)],
             "row": []}
    if "@" in sys.argv[1]:
        found.update(survey())
    elif announced:
        cell = announced[-1]
        table = cell.parent.queryTable()
        line = table.getRowAtIndex(cell.getIndexInParent())
        found.update(cell=text(cell), name=cell.name,
                     isSelected=cell.getState().contains(pyatspi.STATE_SELECTED),
                     column=table.getColumnDescription(table.getColumnAtIndex(cell.getIndexInParent())),
                     row=[text(table.getAccessibleAt(line, n)) for n in range(table.nColumns)])
    announced.clear()
    return found


def settled_report():
    """Waits for the window to have rows, and to stop changing."""
    for _ in range(100):
        listen(0.4)
        before = len(announced), [c for app in pyatspi.Registry.getDesktop(0) for c in controls(app)]
        listen(0.3)
        after = len(announced), [c for app in pyatspi.Registry.getDesktop(0) for c in controls(app)]
        roles = {control["role"] for control in after[1]}
        if before == after and "table" in roles and "progress bar" not in roles:
            return report()
    sys.exit("The window never came to rest")


pyatspi.Registry.registerEventListener(lambda event: announced.append(event.any_data),
                                       "object:active-descendant-changed")
program = subprocess.Popen(sys.argv[2:], stdout=sys.stderr)
try:
    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--class", "^row",
                    "windowfocus", "--sync"], check=True, timeout=30)
    for key in [None] + sys.argv[1].split():
        if key and key.startswith("@"):
            act(*key[1:].split(":"))
        elif key:
            subprocess.run(["xdotool", "key", key], check=True)
        print(json.dumps(settled_report()), flush=True)
finally:
    program.kill()
