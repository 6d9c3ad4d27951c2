import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanSupport
import Translation

/// Draws a report's pages, into a PDF or for a printer. It works in short steps, since text can be measured only on the main thread.
@MainActor
package final class ReportPages {
    private let typesetter = ChartPicture.makeTypesetter()
    private var layout: ReportLayout
    private var isPaginated = false
    private var drawing: PagedDrawing?
    private var drawnCount = 0

    package init(_ report: PrintedReport) {
        layout = ReportLayout(
            report, on: PagedDrawing.paperSize, metrics: ChartPicture.metrics(of: typesetter))
    }

    /// For a caller that has a window to keep alive.
    static func pdf(of report: PrintedReport, progress: WorkProgress) async throws -> [UInt8] {
        let pages = ReportPages(report)
        while true {
            if let bytes = try pages.step(progress: progress) { return bytes }
            try await Task.sleep(for: .milliseconds(1))
        }
    }

    /// Does a little more, and at the end returns the PDF.
    package func step(progress: WorkProgress) throws -> [UInt8]? {
        try progress.report(drawnCount, of: layout.pageCount)
        guard isPaginated else {
            isPaginated = !layout.paginate()
            return nil
        }
        let drawing =
            drawing ?? PagedDrawing(size: layout.size, title: layout.title, typesetter: typesetter)
        self.drawing = drawing
        drawing.addPage { draw(page: drawnCount, on: $0) }
        drawnCount += 1
        guard drawnCount == layout.pageCount else { return nil }
        guard let bytes = drawing.finish() else {
            throw DataError.refused(tr("The PDF could not be made"))
        }
        return bytes
    }

    /// `onFailure` hears why the desktop could not print it.
    func print(over widget: Widget, onFailure: @escaping (String) -> Void) {
        Task { [weak widget] in
            while layout.paginate() { try await Task.sleep(for: .milliseconds(1)) }
            // The dialog runs a loop of its own, which must not be inside a task, or no other could run.
            MainLoop.later { [self] in
                guard let widget, !widget.isDestroyed else { return }
                PrintJob.run(
                    titled: layout.title, pageCount: layout.pageCount, size: layout.size,
                    over: widget
                ) { [self] in
                    draw(page: $0, on: Canvas(cairo: $1, typesetter: typesetter))
                }.map(onFailure)
            }
        }
    }

    private func draw(page number: Int, on canvas: Canvas) {
        let (shapes, chart) = layout.page(number)
        if let (data, frame) = chart {
            canvas.turn(by: 0, at: Point(x: frame.x, y: frame.y)) {
                ChartPicture.draw(
                    data, on: canvas, size: Size(width: frame.width, height: frame.height),
                    palette: .paper)
            }
        }
        ChartPicture.draw(shapes, on: canvas)
    }
}
