// A GtkCellRenderer that has Swift measure and draw each cell of a bridge model.
#pragma once

#include <gtk/gtk.h>

typedef struct {
    int (*_Nonnull height)(void *_Nonnull context, int row);
    void (*_Nonnull draw)(void *_Nonnull context, cairo_t *_Nonnull cairo, int row, int column,
                          const GdkRectangle *_Nonnull area);
    void (*_Nonnull release)(void *_Nonnull context);
} BridgeRendererCallbacks;

/// A fixed-width view column that shows one column of the model. Its renderer owns `context`.
GtkTreeViewColumn *_Nonnull bridge_view_column_new(int column, BridgeRendererCallbacks callbacks,
                                                   void *_Nonnull context);
