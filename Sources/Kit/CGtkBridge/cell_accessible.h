// What the renderer and the accessible of its cells know of each other.
#pragma once

#include "bridge_renderer.h"

GType rowkit_cell_accessible_get_type(void);

/// These call the renderer's callbacks for one row of its column.
int rowkit_renderer_describe_part(GtkCellRenderer *renderer, int row, int index, BridgePart *part);
gboolean rowkit_renderer_press_part(GtkCellRenderer *renderer, int row, int index);
