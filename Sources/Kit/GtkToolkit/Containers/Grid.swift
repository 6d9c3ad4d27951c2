import CGtkBridge

/// Widgets in rows and columns.
@MainActor
package final class Grid: Widget {
    package init(rowSpacing: Int, columnSpacing: Int) {
        super.init(gtk_grid_new())
        gtk_grid_set_row_spacing(object.pointer(), guint(rowSpacing))
        gtk_grid_set_column_spacing(object.pointer(), guint(columnSpacing))
    }

    package func add(_ child: Widget, row: Int, columns: ClosedRange<Int>) {
        gtk_grid_attach(
            object.pointer(), child.native, Int32(columns.lowerBound), Int32(row),
            Int32(columns.count), 1)
    }
}
