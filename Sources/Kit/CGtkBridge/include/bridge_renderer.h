// A GtkCellRenderer that has Swift measure and draw each cell of a bridge model.
#pragma once

#include <gtk/gtk.h>

/// A piece of a cell that a screen reader can find: a control, or the cell's text beside those.
typedef struct {
    AtkRole role;
    /// It is handed over, to be freed with g_free.
    char *_Nullable name;
    /// From the top left of the tree view.
    GdkRectangle area;
    gboolean is_enabled;
    gboolean is_checked;
    /// It changes when the cell comes to stand for another item or column, and is filled in for any index.
    int generation;
} BridgePart;

typedef struct {
    int (*_Nonnull height)(void *_Nonnull context, int row);
    void (*_Nonnull draw)(void *_Nonnull context, cairo_t *_Nonnull cairo, int row, int column,
                          const GdkRectangle *_Nonnull area);
    /// Returns how many parts the cell has, and fills in `part` if `index` is among them.
    int (*_Nonnull describe_part)(void *_Nonnull context, int row, int column, int index,
                                  BridgePart *_Nonnull part);
    gboolean (*_Nonnull press_part)(void *_Nonnull context, int row, int column, int index);
    void (*_Nonnull release)(void *_Nonnull context);
} BridgeRendererCallbacks;

/// A fixed-width view column that shows one column of the model. Its renderer owns `context`.
GtkTreeViewColumn *_Nonnull bridge_view_column_new(int column, BridgeRendererCallbacks callbacks,
                                                   void *_Nonnull context);
