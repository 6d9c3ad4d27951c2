import CGtkBridge
import RowKit

/// Prints some pages through the desktop's dialog. Each is scaled to fit the paper that the user chooses.
@MainActor
package final class PrintJob {
    /// What the user chose last, for the next time.
    private static var settings: ObjectReference?

    private let size: Size
    private let draw: (_ page: Int, _ cairo: OpaquePointer) -> Void

    private init(size: Size, draw: @escaping (Int, OpaquePointer) -> Void) {
        self.size = size
        self.draw = draw
    }

    /// It runs the main loop until the job is sent or given up, and returns why if it fails.
    package static func run(
        titled title: String, pageCount: Int, size: Size, over widget: Widget,
        draw: @escaping (_ page: Int, _ cairo: OpaquePointer) -> Void
    ) -> String? {
        let job = PrintJob(size: size, draw: draw)
        let operation = ObjectReference(
            adopting: UnsafeMutableRawPointer(gtk_print_operation_new()))
        let setup = ObjectReference(adopting: UnsafeMutableRawPointer(gtk_page_setup_new()))
        gtk_page_setup_set_orientation(
            setup.opaque,
            size.width > size.height
                ? GTK_PAGE_ORIENTATION_LANDSCAPE : GTK_PAGE_ORIENTATION_PORTRAIT)
        gtk_print_operation_set_default_page_setup(operation.pointer(), setup.opaque)
        gtk_print_operation_set_print_settings(operation.pointer(), settings?.opaque)
        gtk_print_operation_set_job_name(operation.pointer(), title)
        gtk_print_operation_set_n_pages(operation.pointer(), Int32(pageCount))
        gtk_print_operation_set_use_full_page(operation.pointer(), 1)
        gtk_print_operation_set_embed_page_setup(operation.pointer(), 1)
        gtk_print_operation_set_show_progress(operation.pointer(), 1)
        let drawPage:
            @convention(c) (OpaquePointer?, OpaquePointer?, Int32, UnsafeMutableRawPointer) -> Void =
                { _, context, page, job in
                    nonisolated(unsafe) let given = (context: context, job: job)
                    MainActor.assumeIsolated {
                        Unmanaged<PrintJob>.fromOpaque(given.job).takeUnretainedValue().draw(
                            page: Int(page), in: given.context)
                    }
                }
        g_signal_connect_data(
            UnsafeMutableRawPointer(operation.opaque), "draw-page",
            unsafeBitCast(drawPage, to: GCallback.self),
            Unmanaged.passUnretained(job).toOpaque(), nil, GConnectFlags(rawValue: 0))
        var error = UnsafeMutablePointer<GError>?.none
        defer { g_clear_error(&error) }
        let outcome = withExtendedLifetime(job) {
            gtk_print_operation_run(
                operation.pointer(), GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG,
                widget.enclosingWindow, &error)
        }
        if outcome == GTK_PRINT_OPERATION_RESULT_APPLY {
            settings = ObjectReference(
                sharing: UnsafeMutableRawPointer(
                    gtk_print_operation_get_print_settings(operation.pointer())))
        }
        return error.map { String(cString: $0.pointee.message) }
    }

    private func draw(page: Int, in context: OpaquePointer?) {
        guard let cairo = gtk_print_context_get_cairo_context(context) else { return }
        let scale = min(
            gtk_print_context_get_width(context) / size.width,
            gtk_print_context_get_height(context) / size.height)
        cairo_scale(cairo, scale, scale)
        draw(page, cairo)
    }
}
