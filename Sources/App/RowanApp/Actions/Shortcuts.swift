import RowKitGtk
import Translation

/// Every key, for the window that lists them.
@MainActor
enum Shortcuts {
    static let groups: ShortcutsWindow.Groups = [
        tr("Files"): [
            tr("New table"): "<Control>n", tr("Open a file"): "<Control>o",
            tr("Open a folder of photos"): "<Control><Shift>o",
            tr("Save"): "<Control>s", tr("Save as"): "<Control><Shift>s",
            tr("Review the changes"): "<Control>r",
            tr("Export"): "<Control><Shift>e", tr("Format and column types"): "<Control>i",
            tr("Reload"): "F5",
            tr("New window on this file"): "<Control><Shift>n",
            tr("Close the window"): "<Control>w", tr("Quit"): "<Control>q",
        ],
        tr("Moving and Selecting"): [
            tr("First or last row"): "<Control>Home <Control>End", tr("Go to a row"): "<Control>l",
            tr("Previous or next record"): "<Alt>Page_Up <Alt>Page_Down",
            tr("Previous or next table"): "<Control>Page_Up <Control>Page_Down",
            tr("Back from a linked record"): "<Alt>Left",
            tr("Extend the selection"): "<Shift>Up <Shift>Down",
            tr("Select or deselect a row"): "<Control>space",
            tr("Select all or none"): "<Control>a <Control><Shift>a",
        ],
        tr("Editing"): [
            tr("Edit a cell"): "Return F2", tr("New line in a cell"): "<Shift>Return",
            tr("Set a field in the selected rows"): "<Control>e",
            tr("Insert a row above or below"): "Insert <Alt>Insert",
            tr("Edit the next cell"): "Tab", tr("Empty a cell"): "BackSpace",
            tr("Tick or untick"): "space", tr("Rate, in a list"): "0...5",
            tr("Duplicate rows"): "<Control>d",
            tr("Delete rows"): "Delete",
            tr("Move a row"): "<Alt>Up <Alt>Down", tr("Copy"): "<Control>c",
            tr("Copy with headers"): "<Control><Shift>c", tr("Paste"): "<Control>v",
            tr("Undo"): "<Control>z", tr("Redo"): "<Control><Shift>z",
        ],
        tr("Finding"): [
            tr("Find"): "<Control>f", tr("Find and replace"): "<Control>h",
            tr("Replace all"): "<Control>Return", tr("Match case"): "<Alt>c",
            tr("Regular expression"): "<Alt>r",
            tr("Filter"): "<Control><Shift>f", tr("Sort by this column"): "F7",
            tr("Then by this column"): "<Shift>F7",
            tr("Column summary"): "F8", tr("Stop"): "Escape",
        ],
        tr("View"): [
            tr("Table"): "<Control>1", tr("List"): "<Control>2", tr("Sections"): "<Control>3",
            tr("Columns for the list and sections"): "<Control>k",
            tr("Record pane"): "F9",
            tr("Narrower or wider column"): "<Control>bracketleft <Control>bracketright",
            tr("Show a column further left"): "<Control><Shift>Page_Up",
            tr("Show a column further right"): "<Control><Shift>Page_Down",
            tr("Larger or smaller text"): "<Control>plus <Control>minus",
            tr("Normal text"): "<Control>0",
        ],
        tr("General"): [
            tr("Main menu"): "F10", tr("Context menu"): "<Shift>F10",
            tr("Keyboard shortcuts"): "<Control>question", tr("Manual"): "F1",
        ],
    ]
}
