#include "bridge_model.h"

typedef struct {
    GObject parent;
    BridgeModelCallbacks callbacks;
    void *context;
    int column_count;
    /// Changes whenever rows move, so that a stale iterator is noticed.
    guint stamp;
} RowKitModel;

typedef struct {
    GObjectClass parent;
} RowKitModelClass;

static void tree_model_init(GtkTreeModelIface *interface);

G_DEFINE_TYPE_WITH_CODE(RowKitModel, rowkit_model, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_TYPE_TREE_MODEL, tree_model_init))

static void rowkit_model_class_init(RowKitModelClass *class) {}

static void rowkit_model_init(RowKitModel *self) { self->stamp = 1; }

static int row_count(GtkTreeModel *model) {
    RowKitModel *self = (RowKitModel *)model;
    return self->context ? self->callbacks.row_count(self->context) : 0;
}

static gboolean point_at(GtkTreeModel *model, GtkTreeIter *iter, int row) {
    const gboolean exists = row >= 0 && row < row_count(model);
    *iter = (GtkTreeIter){
        .stamp = exists ? (int)((RowKitModel *)model)->stamp : 0,
        .user_data = GINT_TO_POINTER(row),
    };
    return exists;
}

static gboolean is_current(GtkTreeModel *model, GtkTreeIter *iter) {
    return iter->stamp == (int)((RowKitModel *)model)->stamp;
}

int bridge_model_iter_row(const GtkTreeIter *iter) { return GPOINTER_TO_INT(iter->user_data); }

static GtkTreeModelFlags get_flags(GtkTreeModel *model) { return GTK_TREE_MODEL_LIST_ONLY; }

static int get_n_columns(GtkTreeModel *model) { return ((RowKitModel *)model)->column_count; }

static GType get_column_type(GtkTreeModel *model, int column) { return G_TYPE_STRING; }

static gboolean get_iter(GtkTreeModel *model, GtkTreeIter *iter, GtkTreePath *path) {
    const gboolean is_flat = gtk_tree_path_get_depth(path) == 1;
    return point_at(model, iter, is_flat ? gtk_tree_path_get_indices(path)[0] : -1);
}

static GtkTreePath *get_path(GtkTreeModel *model, GtkTreeIter *iter) {
    g_return_val_if_fail(is_current(model, iter), NULL);
    return gtk_tree_path_new_from_indices(bridge_model_iter_row(iter), -1);
}

static void get_value(GtkTreeModel *model, GtkTreeIter *iter, int column, GValue *value) {
    RowKitModel *self = (RowKitModel *)model;
    g_value_init(value, G_TYPE_STRING);
    g_return_if_fail(is_current(model, iter));
    g_value_take_string(
        value, self->callbacks.copy_text(self->context, bridge_model_iter_row(iter), column));
}

static gboolean iter_next(GtkTreeModel *model, GtkTreeIter *iter) {
    return point_at(model, iter, bridge_model_iter_row(iter) + 1);
}

static gboolean iter_previous(GtkTreeModel *model, GtkTreeIter *iter) {
    return point_at(model, iter, bridge_model_iter_row(iter) - 1);
}

static gboolean iter_nth_child(GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent,
                               int row) {
    return point_at(model, iter, parent ? -1 : row);
}

static gboolean iter_children(GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *parent) {
    return iter_nth_child(model, iter, parent, 0);
}

static gboolean iter_has_child(GtkTreeModel *model, GtkTreeIter *iter) { return FALSE; }

static int iter_n_children(GtkTreeModel *model, GtkTreeIter *iter) {
    return iter ? 0 : row_count(model);
}

static gboolean iter_parent(GtkTreeModel *model, GtkTreeIter *iter, GtkTreeIter *child) {
    return point_at(model, iter, -1);
}

static void tree_model_init(GtkTreeModelIface *interface) {
    interface->get_flags = get_flags;
    interface->get_n_columns = get_n_columns;
    interface->get_column_type = get_column_type;
    interface->get_iter = get_iter;
    interface->get_path = get_path;
    interface->get_value = get_value;
    interface->iter_next = iter_next;
    interface->iter_previous = iter_previous;
    interface->iter_children = iter_children;
    interface->iter_has_child = iter_has_child;
    interface->iter_n_children = iter_n_children;
    interface->iter_nth_child = iter_nth_child;
    interface->iter_parent = iter_parent;
}

GtkTreeModel *bridge_model_new(int column_count, BridgeModelCallbacks callbacks, void *context) {
    RowKitModel *self = g_object_new(rowkit_model_get_type(), NULL);
    self->column_count = column_count;
    self->callbacks = callbacks;
    self->context = context;
    return GTK_TREE_MODEL(self);
}

static void invalidate_iters(GtkTreeModel *model) {
    RowKitModel *self = (RowKitModel *)model;
    if (++self->stamp == 0) self->stamp = 1;
}

void bridge_model_detach(GtkTreeModel *model) {
    invalidate_iters(model);
    ((RowKitModel *)model)->context = NULL;
}

static void emit_for_row(GtkTreeModel *model, int row,
                         void (*emit)(GtkTreeModel *, GtkTreePath *, GtkTreeIter *)) {
    GtkTreeIter iter;
    point_at(model, &iter, row);
    g_autoptr(GtkTreePath) path = gtk_tree_path_new_from_indices(row, -1);
    emit(model, path, &iter);
}

void bridge_model_row_inserted(GtkTreeModel *model, int row) {
    invalidate_iters(model);
    emit_for_row(model, row, gtk_tree_model_row_inserted);
}

void bridge_model_row_changed(GtkTreeModel *model, int row) {
    emit_for_row(model, row, gtk_tree_model_row_changed);
}

void bridge_model_row_deleted(GtkTreeModel *model, int row) {
    invalidate_iters(model);
    g_autoptr(GtkTreePath) path = gtk_tree_path_new_from_indices(row, -1);
    gtk_tree_model_row_deleted(model, path);
}

void bridge_model_rows_reordered(GtkTreeModel *model, int *old_rows, int count) {
    invalidate_iters(model);
    g_autoptr(GtkTreePath) root = gtk_tree_path_new();
    gtk_tree_model_rows_reordered_with_length(model, root, NULL, old_rows, count);
}
