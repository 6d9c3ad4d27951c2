#include "bridge_renderer.h"

#include "bridge_model.h"
#include "cell_accessible.h"

// It descends from the text renderer because GTK gives screen readers the "text" property of
// those. Here that property is worked out only when it is read, which drawing never does.
typedef struct {
    GtkCellRendererText parent;
    BridgeRendererCallbacks callbacks;
    void *context;
    GtkTreeModel *model;
    int row;
    int column;
} RowKitRenderer;

typedef struct {
    GtkCellRendererTextClass parent;
} RowKitRendererClass;

enum { PROPERTY_TEXT = 1 };

G_DEFINE_TYPE(RowKitRenderer, rowkit_renderer, GTK_TYPE_CELL_RENDERER_TEXT)

static void rowkit_renderer_init(RowKitRenderer *self) {}

static void finalize(GObject *object) {
    RowKitRenderer *self = (RowKitRenderer *)object;
    g_clear_object(&self->model);
    self->callbacks.release(self->context);
    G_OBJECT_CLASS(rowkit_renderer_parent_class)->finalize(object);
}

static void get_property(GObject *object, guint property, GValue *value, GParamSpec *spec) {
    RowKitRenderer *self = (RowKitRenderer *)object;
    GtkTreeIter iter;
    char *text = NULL;
    if (self->model && gtk_tree_model_iter_nth_child(self->model, &iter, NULL, self->row)) {
        gtk_tree_model_get(self->model, &iter, self->column, &text, -1);
    }
    g_value_take_string(value, text ? text : g_strdup(""));
}

// The model owns the text, so there is nothing to set.
static void set_property(GObject *object, guint property, const GValue *value, GParamSpec *spec) {}

static void report(int size, int *minimum, int *natural) {
    if (minimum) *minimum = size;
    if (natural) *natural = size;
}

static void get_width(GtkCellRenderer *cell, GtkWidget *view, int *minimum, int *natural) {
    // GTK never asks a cell of no width for its height.
    report(1, minimum, natural);
}

static void get_height(GtkCellRenderer *cell, GtkWidget *view, int *minimum, int *natural) {
    RowKitRenderer *self = (RowKitRenderer *)cell;
    report(self->callbacks.height(self->context, self->row), minimum, natural);
}

static void get_height_for_width(GtkCellRenderer *cell, GtkWidget *view, int width, int *minimum,
                                 int *natural) {
    get_height(cell, view, minimum, natural);
}

static void get_aligned_area(GtkCellRenderer *cell, GtkWidget *view, GtkCellRendererState flags,
                             const GdkRectangle *cell_area, GdkRectangle *aligned_area) {
    *aligned_area = *cell_area;
}

static void render(GtkCellRenderer *cell, cairo_t *cairo, GtkWidget *view,
                   const GdkRectangle *background_area, const GdkRectangle *cell_area,
                   GtkCellRendererState flags) {
    RowKitRenderer *self = (RowKitRenderer *)cell;
    self->callbacks.draw(self->context, cairo, self->row, self->column, background_area);
}

static void rowkit_renderer_class_init(RowKitRendererClass *class) {
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->finalize = finalize;
    object->get_property = get_property;
    object->set_property = set_property;
    g_object_class_override_property(object, PROPERTY_TEXT, "text");

    GtkCellRendererClass *cell = GTK_CELL_RENDERER_CLASS(class);
    cell->get_preferred_width = get_width;
    cell->get_preferred_height = get_height;
    cell->get_preferred_height_for_width = get_height_for_width;
    cell->get_aligned_area = get_aligned_area;
    cell->render = render;
    gtk_cell_renderer_class_set_accessible_type(cell, rowkit_cell_accessible_get_type());
}

int rowkit_renderer_describe_part(GtkCellRenderer *renderer, int row, int index, BridgePart *part) {
    RowKitRenderer *self = (RowKitRenderer *)renderer;
    return self->callbacks.describe_part(self->context, row, self->column, index, part);
}

gboolean rowkit_renderer_press_part(GtkCellRenderer *renderer, int row, int index) {
    RowKitRenderer *self = (RowKitRenderer *)renderer;
    return self->callbacks.press_part(self->context, row, self->column, index);
}

// The cell area of a column. GTK's own sets properties, shares out room among renderers and saves
// the style for every cell that it draws, none of which a lone renderer of ours needs.
typedef struct {
    GtkCellAreaBox parent;
    RowKitRenderer *renderer;
} RowKitArea;

typedef struct {
    GtkCellAreaBoxClass parent;
} RowKitAreaClass;

G_DEFINE_TYPE(RowKitArea, rowkit_area, GTK_TYPE_CELL_AREA_BOX)

static void rowkit_area_init(RowKitArea *self) {}

static void point_at_row(GtkCellArea *area, GtkTreeModel *model, GtkTreeIter *iter,
                         gboolean is_expander, gboolean is_expanded) {
    RowKitRenderer *renderer = ((RowKitArea *)area)->renderer;
    g_set_object(&renderer->model, model);
    renderer->row = bridge_model_iter_row(iter);
}

static void render_area(GtkCellArea *area, GtkCellAreaContext *context, GtkWidget *view,
                        cairo_t *cairo, const GdkRectangle *background_area,
                        const GdkRectangle *cell_area, GtkCellRendererState flags,
                        gboolean paint_focus) {
    cairo_save(cairo);
    gdk_cairo_rectangle(cairo, background_area);
    cairo_clip(cairo);
    render((GtkCellRenderer *)((RowKitArea *)area)->renderer, cairo, view, background_area,
           cell_area, flags);
    cairo_restore(cairo);
}

static gboolean is_activatable(GtkCellArea *area) { return FALSE; }

static void rowkit_area_class_init(RowKitAreaClass *class) {
    GTK_CELL_AREA_CLASS(class)->apply_attributes = point_at_row;
    GTK_CELL_AREA_CLASS(class)->render = render_area;
    GTK_CELL_AREA_CLASS(class)->is_activatable = is_activatable;
}

GtkTreeViewColumn *bridge_view_column_new(int column, BridgeRendererCallbacks callbacks,
                                          void *context) {
    RowKitRenderer *renderer = g_object_new(rowkit_renderer_get_type(), NULL);
    renderer->callbacks = callbacks;
    renderer->context = context;
    renderer->column = column;

    RowKitArea *area = g_object_new(rowkit_area_get_type(), NULL);
    area->renderer = renderer;

    GtkTreeViewColumn *view_column = gtk_tree_view_column_new_with_area(GTK_CELL_AREA(area));
    gtk_tree_view_column_set_sizing(view_column, GTK_TREE_VIEW_COLUMN_FIXED);
    gtk_tree_view_column_pack_start(view_column, GTK_CELL_RENDERER(renderer), TRUE);
    return view_column;
}
