// The widgets and the sources are part of this product, so that one import gives a user all that a window needs.
@_exported import GtkToolkit
@_exported import RowKit
