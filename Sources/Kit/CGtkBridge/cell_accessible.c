// A cell as screen readers see it: GTK's own text cell, with a child for each of its parts.
#include "cell_accessible.h"

#include <gtk/gtk-a11y.h>

typedef struct {
    GtkTextCellAccessible parent;
    /// Those that have been asked for, by index.
    GPtrArray *parts;
    int generation;
} RowKitCellAccessible;

typedef struct {
    GtkTextCellAccessibleClass parent;
} RowKitCellAccessibleClass;

typedef struct {
    AtkObject parent;
    /// Null once the cell has gone. It is no reference, since the cell holds the part.
    RowKitCellAccessible *cell;
    int index;
    BridgePart known;
} RowKitPart;

typedef struct {
    AtkObjectClass parent;
} RowKitPartClass;

static void part_action_init(AtkActionIface *interface);
static void part_component_init(AtkComponentIface *interface);

G_DEFINE_TYPE(RowKitCellAccessible, rowkit_cell_accessible, GTK_TYPE_TEXT_CELL_ACCESSIBLE)
G_DEFINE_TYPE_WITH_CODE(RowKitPart, rowkit_part, ATK_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(ATK_TYPE_ACTION, part_action_init)
                            G_IMPLEMENT_INTERFACE(ATK_TYPE_COMPONENT, part_component_init))

static GtkWidget *view_of(RowKitCellAccessible *cell) {
    return cell ? gtk_accessible_get_widget(GTK_ACCESSIBLE(cell)) : NULL;
}

// Returns a new reference to the cell's renderer and gives its row, or null if it is in no row.
static GtkCellRenderer *locate(RowKitCellAccessible *cell, int *row) {
    int column = -1;
    GtkCellRenderer *renderer = NULL;
    *row = -1;
    if (view_of(cell)) atk_table_cell_get_position(ATK_TABLE_CELL(cell), row, &column);
    if (*row >= 0) g_object_get(cell, "renderer", &renderer, NULL);
    return renderer;
}

static int describe(RowKitCellAccessible *cell, int index, BridgePart *part) {
    int row;
    g_autoptr(GtkCellRenderer) renderer = locate(cell, &row);
    return renderer ? rowkit_renderer_describe_part(renderer, row, index, part) : 0;
}

static void refresh(RowKitPart *self, gboolean announces) {
    const BridgePart old = self->known;
    self->known = (BridgePart){.role = ATK_ROLE_INVALID};
    describe(self->cell, self->index, &self->known);
    if (announces && old.is_checked != self->known.is_checked) {
        atk_object_notify_state_change(ATK_OBJECT(self), ATK_STATE_CHECKED, self->known.is_checked);
    }
    if (announces && g_strcmp0(old.name, self->known.name) != 0) {
        g_object_notify(G_OBJECT(self), "accessible-name");
    }
    g_free(old.name);
}

static void rowkit_part_init(RowKitPart *self) {}

static void part_finalize(GObject *object) {
    g_free(((RowKitPart *)object)->known.name);
    G_OBJECT_CLASS(rowkit_part_parent_class)->finalize(object);
}

static const char *part_name(AtkObject *object) {
    const char *name = ((RowKitPart *)object)->known.name;
    return name ? name : "";
}

static AtkRole part_role(AtkObject *object) { return ((RowKitPart *)object)->known.role; }
static AtkObject *part_parent(AtkObject *object) { return (AtkObject *)((RowKitPart *)object)->cell; }
static int part_index(AtkObject *object) { return ((RowKitPart *)object)->index; }

static AtkStateSet *part_states(AtkObject *object) {
    RowKitPart *self = (RowKitPart *)object;
    AtkStateSet *states = atk_state_set_new();
    // A transient object is not cached on the bus, where it would go stale as the rows scroll.
    atk_state_set_add_state(states, ATK_STATE_TRANSIENT);
    if (!view_of(self->cell) || self->known.role == ATK_ROLE_INVALID) {
        atk_state_set_add_state(states, ATK_STATE_DEFUNCT);
        return states;
    }
    atk_state_set_add_state(states, ATK_STATE_VISIBLE);
    atk_state_set_add_state(states, ATK_STATE_SHOWING);
    if (self->known.is_enabled) atk_state_set_add_state(states, ATK_STATE_ENABLED);
    if (self->known.is_enabled) atk_state_set_add_state(states, ATK_STATE_SENSITIVE);
    if (self->known.is_checked) atk_state_set_add_state(states, ATK_STATE_CHECKED);
    if (self->known.role == ATK_ROLE_CHECK_BOX || self->known.role == ATK_ROLE_RADIO_BUTTON) {
        atk_state_set_add_state(states, ATK_STATE_CHECKABLE);
    }
    return states;
}

static void rowkit_part_class_init(RowKitPartClass *class) {
    G_OBJECT_CLASS(class)->finalize = part_finalize;
    AtkObjectClass *object = ATK_OBJECT_CLASS(class);
    object->get_name = part_name;
    object->get_role = part_role;
    object->get_parent = part_parent;
    object->get_index_in_parent = part_index;
    object->ref_state_set = part_states;
}

static int part_action_count(AtkAction *action) {
    return ((RowKitPart *)action)->known.role == ATK_ROLE_LABEL ? 0 : 1;
}

static const char *part_action_name(AtkAction *action, int number) {
    return number == 0 ? "click" : NULL;
}

static gboolean part_act(AtkAction *action, int number) {
    RowKitPart *self = (RowKitPart *)action;
    int row;
    g_autoptr(GtkCellRenderer) renderer = locate(self->cell, &row);
    return number == 0 && renderer && rowkit_renderer_press_part(renderer, row, self->index);
}

static void part_action_init(AtkActionIface *interface) {
    interface->get_n_actions = part_action_count;
    interface->get_name = part_action_name;
    interface->get_localized_name = part_action_name;
    interface->do_action = part_act;
}

static void part_extents(AtkComponent *component, int *x, int *y, int *width, int *height,
                         AtkCoordType origin) {
    RowKitPart *self = (RowKitPart *)component;
    GtkWidget *view = view_of(self->cell);
    *x = *y = *width = *height = -1;
    if (!view) return;
    refresh(self, FALSE);
    atk_component_get_extents(ATK_COMPONENT(gtk_widget_get_accessible(view)), x, y, width, height,
                              origin);
    if (*x == G_MININT) return;
    *x += self->known.area.x;
    *y += self->known.area.y;
    *width = self->known.area.width;
    *height = self->known.area.height;
}

static void part_component_init(AtkComponentIface *interface) {
    interface->get_extents = part_extents;
}

static void let_go_of_part(gpointer part) {
    ((RowKitPart *)part)->cell = NULL;
    g_object_unref(part);
}

static void rowkit_cell_accessible_init(RowKitCellAccessible *self) {
    self->parts = g_ptr_array_new_with_free_func(let_go_of_part);
}

static void cell_finalize(GObject *object) {
    g_ptr_array_unref(((RowKitCellAccessible *)object)->parts);
    G_OBJECT_CLASS(rowkit_cell_accessible_parent_class)->finalize(object);
}

// It also drops the parts of another item, so that a reader who still holds one cannot press this one's.
static int cell_child_count(AtkObject *object) {
    RowKitCellAccessible *self = (RowKitCellAccessible *)object;
    BridgePart none = {0};
    const int count = describe(self, -1, &none);
    if (none.generation != self->generation) g_ptr_array_set_size(self->parts, 0);
    self->generation = none.generation;
    return count;
}

static AtkObject *cell_child(AtkObject *object, int index) {
    RowKitCellAccessible *self = (RowKitCellAccessible *)object;
    if (index < 0 || index >= cell_child_count(object)) return NULL;
    while ((int)self->parts->len <= index) {
        RowKitPart *part = g_object_new(rowkit_part_get_type(), NULL);
        part->cell = self;
        part->index = (int)self->parts->len;
        g_ptr_array_add(self->parts, part);
    }
    refresh(self->parts->pdata[index], FALSE);
    return g_object_ref(self->parts->pdata[index]);
}

static void cell_update(GtkCellAccessible *cell, gboolean announces) {
    GTK_CELL_ACCESSIBLE_CLASS(rowkit_cell_accessible_parent_class)->update_cache(cell, announces);
    GPtrArray *parts = ((RowKitCellAccessible *)cell)->parts;
    if (parts->len > 0) cell_child_count(ATK_OBJECT(cell));
    for (guint index = 0; index < parts->len; index++) refresh(parts->pdata[index], announces);
}

static void rowkit_cell_accessible_class_init(RowKitCellAccessibleClass *class) {
    G_OBJECT_CLASS(class)->finalize = cell_finalize;
    ATK_OBJECT_CLASS(class)->get_n_children = cell_child_count;
    ATK_OBJECT_CLASS(class)->ref_child = cell_child;
    GTK_CELL_ACCESSIBLE_CLASS(class)->update_cache = cell_update;
}
