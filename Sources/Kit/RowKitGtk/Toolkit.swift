// The widgets are part of this product, so that one import gives a user all that a window needs.
@_exported import GtkToolkit
