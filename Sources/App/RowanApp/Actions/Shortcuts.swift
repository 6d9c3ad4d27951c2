import GtkToolkit
import RowKitGtk
import Translation

/// Every key, for the window that lists them.
@MainActor
enum Shortcuts {
    static let groups: ShortcutsWindow.Groups = [
        tr("General"): [
            tr("Find a command"): "<Control><Shift>p", tr("Main menu"): "F10",
            tr("Context menu"): "<Shift>F10",
            tr("Column menu"): "<Control>m", tr("Next pane"): "F6",
            tr("Previous pane"): "<Shift>F6",
            tr("Keyboard shortcuts"): "<Control>question", tr("Help"): "F1",
            tr("Quit"): "<Control>q",
        ],
        tr("Tabs and Windows"): [
            tr("New tab"): "<Control>t", tr("Next tab"): "<Control>Tab",
            tr("Previous tab"): "<Control><Shift>Tab",
            tr("Close the tab"): "<Control>w", tr("Close the window"): "<Control><Shift>w",
            tr("New window on this file"): "<Control><Shift>n",
        ],
        tr("Files"): [
            tr("New table"): "<Control>n", tr("Open a file"): "<Control>o",
            tr("Open a folder"): "<Control><Shift>o",
            tr("Save"): "<Control>s", tr("Save as"): "<Control><Shift>s",
            tr("Review the changes"): "<Control>r",
            tr("Export"): "<Control><Shift>e", tr("Print"): "<Control>p",
            tr("Format and column types"): "<Control>i",
            tr("Reload"): "F5",
            tr("Previous table"): "<Control>Page_Up", tr("Next table"): "<Control>Page_Down",
        ],
        tr("Moving and Selecting"): [
            tr("Next cell"): "Tab", tr("Start or end of the row"): "Home End",
            tr("First cell"): "<Control>Home", tr("Last cell"): "<Control>End",
            tr("Edge of the data, in any direction"): "<Control>Down",
            tr("Go to a row"): "<Control>l",
            tr("Extend the selection, in any direction"): "<Shift>Down",
            tr("Select the rows"): "<Shift>space", tr("Select the columns"): "<Control>space",
            tr("Select all"): "<Control>a", tr("Select none"): "<Control><Shift>a",
        ],
        tr("Cells"): [
            tr("Edit a cell"): "Return F2", tr("Accept a suggestion"): "Right",
            tr("Next suggestion"): "<Alt>Down",
            tr("New line in a cell"): "<Shift>Return", tr("Fill down"): "<Control>d",
            tr("Fill with a value"): "<Control>e",
            tr("Clear"): "Delete", tr("Tick or untick"): "space", tr("Cut"): "<Control>x",
            tr("Copy"): "<Control>c",
            tr("Copy with headers"): "<Control><Shift>c", tr("Paste"): "<Control>v",
            tr("Undo"): "<Control>z", tr("Redo"): "<Control><Shift>z",
        ],
        tr("Rows"): [
            tr("Insert a row above"): "Insert", tr("Insert a row below"): "<Alt>Insert",
            tr("Add a row at the end"): "<Control><Shift>Insert",
            tr("Duplicate rows"): "<Control><Shift>d",
            tr("Delete rows"): "<Control>Delete", tr("Move rows up"): "<Alt>Up",
            tr("Move rows down"): "<Alt>Down",
            tr("Rate, in a list or gallery"): "0...5", tr("Record pane"): "F9",
            tr("Previous record"): "<Alt>Page_Up", tr("Next record"): "<Alt>Page_Down",
            tr("Back from a linked record"): "<Alt>Left",
        ],
        tr("Finding"): [
            tr("Find"): "<Control>f", tr("Find and replace"): "<Control>h",
            tr("Replace all"): "<Control>Return", tr("Match case"): "<Alt>c",
            tr("Regular expression"): "<Alt>r",
            tr("Filter"): "<Control><Shift>f", tr("Sort by this column"): "F7",
            tr("Then by this column"): "<Shift>F7",
            tr("Column summary"): "F8", tr("Stop"): "Escape",
        ],
        tr("Data"): [
            tr("Totals and pivot"): "<Control><Shift>t", tr("Chart"): "<Control>g",
            tr("Next mark of a chart"): "Right",
            tr("Records behind a total or a mark"): "Return", tr("Clean up"): "<Control><Shift>k",
            tr("Steps"): "<Shift>F9", tr("Overview of the columns"): "<Control>F9",
            tr("New SQL query"): "<Control><Shift>q", tr("Run the query"): "<Control>Return",
            tr("Next change of a comparison"): "<Alt>n", tr("Previous change"): "<Alt>p",
            tr("Apply a change to the old table"): "<Alt>comma",
            tr("Revert it in the new"): "<Alt>period",
        ],
        tr("View"): [
            tr("Table"): "<Control>1", tr("List"): "<Control>2", tr("Sections"): "<Control>3",
            tr("Gallery"): "<Control>4",
            tr("Preview, in the gallery"): "space", tr("Choose columns"): "<Control>k",
            tr("Narrower column"): "<Control>bracketleft",
            tr("Wider column"): "<Control>bracketright",
            tr("Show a column further left"): "<Control><Shift>Page_Up",
            tr("Show a column further right"): "<Control><Shift>Page_Down",
            tr("Zoom in"): "<Control>plus", tr("Zoom out"): "<Control>minus",
            tr("Normal size"): "<Control>0",
        ],
    ]
}
