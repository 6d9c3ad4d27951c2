import Foundation

/// A table that comes through a pipe, and so is being counted until the test lets it end.
package final class SlowTable: Sendable {
    package static let rowCount: Int = 200_000
    private let pipe = Pipe()
    private let goOn = DispatchSemaphore(value: 0)

    package init() {
        let text = Data(numberedTable(rows: Self.rowCount).utf8)
        Thread.detachNewThread { [pipe, goOn] in
            try? pipe.fileHandleForWriting.write(contentsOf: text.dropLast(500_000))
            goOn.wait()
            try? pipe.fileHandleForWriting.write(contentsOf: text.suffix(500_000))
            try? pipe.fileHandleForWriting.close()
        }
    }

    package var path: String { "/dev/fd/\(pipe.fileHandleForReading.fileDescriptor)" }

    package func finish() { goOn.signal() }
}
