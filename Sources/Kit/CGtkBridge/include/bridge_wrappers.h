// What Swift cannot call by itself: variadics, macros, and flags whose names newer GLibs hide.
#pragma once

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gtk/gtk.h>

/// Connects `callback`, which must have the signal's exact C signature. GLib calls `release` with
/// `box` when the handler goes.
gulong bridge_connect(void *_Nonnull object, const char *_Nonnull signal,
                      GCallback _Nonnull callback, void *_Nonnull box,
                      GClosureNotify _Nonnull release, gboolean after);

/// An application that keeps to its own process, and does not hand over to one already running.
GtkApplication *_Nonnull bridge_application_new(const char *_Nullable identifier);

GtkTreePath *_Nonnull bridge_path_new(int row);

/// A modal dialog with no buttons yet. Both texts are plain, never markup.
GtkWidget *_Nonnull bridge_message_dialog_new(GtkWindow *_Nullable parent,
                                              const char *_Nonnull title,
                                              const char *_Nonnull detail);

/// Calls `callback` when `descriptor` can be read, until the callback returns FALSE.
guint bridge_watch_descriptor(int descriptor,
                              gboolean (*_Nonnull callback)(int, GIOCondition, void *_Nullable));

/// Emits "value-changed" though the value is the same.
void bridge_adjustment_announce(GtkAdjustment *_Nonnull adjustment);

/// Asks for button, motion and crossing events.
void bridge_listen_to_pointer(GtkWidget *_Nonnull widget);

/// Makes the widget a place to drop files on.
void bridge_accept_addresses(GtkWidget *_Nonnull widget);

/// Makes the widget hear of every drag over it, and leaves the answers to its handlers.
void bridge_accept_drags(GtkWidget *_Nonnull widget);

/// The forms in which a drag carries files, text or both.
GtkTargetList *_Nonnull bridge_drag_targets_new(gboolean has_files, gboolean has_text);

/// Starts a drag that copies, with the primary button. It also offers a form for this program alone.
GdkDragContext *_Nullable bridge_drag_begin(GtkWidget *_Nonnull widget,
                                            GtkTargetList *_Nonnull targets);

/// Answers "drag-motion" with yes. The source is never asked to delete what it gave.
void bridge_drag_accept(GdkDragContext *_Nonnull context, guint time);

/// Does the drawing of the widget's class, which a handler of "draw" can then wrap.
void bridge_draw_as_class(GtkWidget *_Nonnull widget, cairo_t *_Nonnull cairo);

/// Shows a menu at a rectangle of a window, whether or not an event is being handled.
void bridge_menu_show(GtkMenu *_Nonnull menu, GdkWindow *_Nonnull window, GdkRectangle anchor);

/// Calls `callback` with the settings portal's colour scheme, and again at each change, for as long
/// as the program runs. It does not start a portal.
void bridge_watch_colour_scheme(GDBusConnection *_Nonnull bus, void *_Nonnull context,
                                void (*_Nonnull callback)(void *_Nonnull, guint32));

void bridge_request_layout(GdkFrameClock *_Nonnull clock);

/// A command-line option whose every use goes to `callback`, with its value as raw bytes.
GOptionEntry bridge_option(const char *_Nonnull name, char letter, gboolean takes_value,
                           GOptionArgFunc _Nonnull callback);

/// A modal dialog whose buttons go in its header bar.
GtkWidget *_Nonnull bridge_form_dialog_new(GtkWindow *_Nullable parent, const char *_Nonnull title);

/// Has a page's tab take its share of the notebook's width.
void bridge_notebook_expand_tab(GtkNotebook *_Nonnull notebook, GtkWidget *_Nonnull page);
