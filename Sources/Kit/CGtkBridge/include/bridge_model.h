// A flat GtkTreeModel of text that holds no data and asks Swift for everything.
#pragma once

#include <gtk/gtk.h>

typedef struct {
    int (*_Nonnull row_count)(void *_Nonnull context);
    /// Returns memory that the caller frees with g_free.
    char *_Nullable (*_Nonnull copy_text)(void *_Nonnull context, int row, int column);
} BridgeModelCallbacks;

/// The model does not own `context`. Detach it before the context goes.
GtkTreeModel *_Nonnull bridge_model_new(int column_count, BridgeModelCallbacks callbacks,
                                        void *_Nonnull context);
/// Leaves the model empty for whoever still holds it.
void bridge_model_detach(GtkTreeModel *_Nonnull model);

// Call each after the change that it tells of.
void bridge_model_row_inserted(GtkTreeModel *_Nonnull model, int row);
void bridge_model_row_deleted(GtkTreeModel *_Nonnull model, int row);
void bridge_model_row_changed(GtkTreeModel *_Nonnull model, int row);
/// `old_rows[n]` is where the row that is now at `n` used to be.
void bridge_model_rows_reordered(GtkTreeModel *_Nonnull model, int *_Nonnull old_rows, int count);

int bridge_model_iter_row(const GtkTreeIter *_Nonnull iter);
