import Foundation

/// Measures each figure beside its peer, and prints a table.
@MainActor
struct Benchmark {
    private let rows: Int
    private let folder: String
    private let big: String
    private let small: String

    init(folder: String, rows: Int) throws {
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        self.rows = rows
        self.folder = folder
        big = try OrdersTable.file(rows: rows, as: .csv, in: folder)
        small = try OrdersTable.file(rows: 100, as: .csv, in: folder)
    }

    /// Runs the parts that are named, or all. Returns whether every figure holds.
    func run(_ wanted: [String]) throws -> Bool {
        let bytes = try FileManager.default.attributesOfItem(atPath: big)[.size] as? Int ?? 0
        print(
            "\(rows) rows, \(bytes / 1_000_000) MB, \(ProcessInfo.processInfo.activeProcessorCount) cores\n"
        )
        print("| What | Measured | Must reach | Detail |\n|---|--:|---|---|")
        let parts: KeyValuePairs<String, () throws -> [Figure]> = [
            "reading": reading, "drawing": { try [redraw(), Diffing.figure()] },
            "kit": KitProbe.figures, "gallery": Gallery(folder: folder).figures,
            "saving": Saving(table: big, rows: rows).figures,
            "lasting": Lasting(big: big, small: small).figures,
            "querying": Querying(folder: folder, rows: rows).figures,
            "scaling": Scaling(folder: folder).figures,
            "asking-again": AskingAgain(table: big).figures,
            "replacing": Replacing(table: big).figures,
            "deriving": Deriving(table: big, folder: folder).figures,
            "monthly": MonthlyJobs(table: big, smallTable: small, rows: rows, folder: folder)
                .figures,
            "checking": CheckingJobs(table: big, folder: folder).figures,
            "other-formats": OtherFormats(table: big, smallTable: small, folder: folder).figures,
            "workbook-edits": WorkbookEdits(folder: folder).figures,
            "comparing": Comparing(folder: folder, rows: rows).figures,
            "matrix": Matrix(folder: folder, rows: rows * 2 / 5, wanted: wanted).figures,
            "small-matrix": Matrix(folder: folder, rows: rows / 500, wanted: wanted).figures,
            "window-jobs": WindowJobs(folder: folder, rows: rows * 2 / 5).figures,
            "memory": Matrix(folder: folder, rows: rows, wanted: wanted).memoryFigures,
            "servers": Servers(table: big, smallTable: small).figures,
            "querying-window": Querying(folder: folder, rows: rows).windowFigures,
        ]
        let figures = try parts.filter { wanted.isEmpty || wanted.contains($0.key) }.flatMap {
            _, measure in
            let figures = try measure()
            for figure in figures { print(figure.line) }
            return figures
        }
        return !figures.isEmpty && figures.allSatisfy(\.holds)
    }

    private func reading() throws -> [Figure] {
        try [
            wholeIndex(), longestStall(), firstPage(of: .csv, bound: 1.3),
            peakMemory(of: .csv, bound: 160),
            firstPage(of: .jsonl, bound: 1.5), peakMemory(of: .jsonl, bound: 200),
            firstPage(of: .sqlite, bound: 1.5), peakMemory(of: .sqlite, bound: 200),
        ]
    }

    private func wholeIndex() throws -> Figure {
        guard try Child.run([Child.rowan, "info", big]).contains("\"rows\" : \(rows),") else {
            throw BenchmarkFailure(description: "rowan info counted wrongly")
        }
        let (ours, peer) = try Child.compare(
            rounds: 9, { try seconds { try Child.run([Child.rowan, "info", big]) } },
            { try seconds { try Child.run(["wc", "-l", big]) } })
        return Figure(
            name: "Whole index, against `wc -l`", value: ours / peer, unit: "x",
            bound: .atMost(2.5),
            detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)")
    }

    private func files(of format: OrdersTable.Format) throws -> (big: String, small: String) {
        (
            try OrdersTable.file(rows: rows, as: format, in: folder),
            try OrdersTable.file(rows: 100, as: format, in: folder)
        )
    }

    private func firstPage(of format: OrdersTable.Format, bound: Double) throws -> Figure {
        let (big, small) = try files(of: format)
        return try Self.firstPage(
            of: big, against: small, named: "\(format), against 100 rows", bound: bound)
    }

    nonisolated static func firstPage(
        of big: String, against small: String, named name: String, bound: Double
    ) throws -> Figure {
        func time(_ file: String) throws -> Double {
            let start = now()
            return try Child.probe(.firstPage, on: file)[0] - start
        }
        let (ours, peer) = try Child.compare(rounds: 11, { try time(big) }, { try time(small) })
        return Figure(
            name: "Start to first page of \(name)", value: ours / peer,
            unit: "x",
            bound: .atMost(bound),
            detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)")
    }

    private func peakMemory(of format: OrdersTable.Format, bound: Double) throws -> Figure {
        let (big, small) = try files(of: format)
        let ours = try Child.probe(.browse, on: big)[0]
        let peer = try Child.probe(.browse, on: small)[0]
        return Figure(
            name: "Peak memory, browsing \(format) to the last row", value: ours, unit: " MB",
            bound: .atMost(bound),
            detail: String(format: "%.2fx the %.0f MB of 100 rows", ours / peer, peer))
    }

    private func redraw() throws -> Figure {
        let runs = try (0..<5).map { _ in try Child.probe(.redraw, on: big) }
        let times = [runs.map { $0[0] }.median, runs.map { $0[1] }.median]
        return Figure(
            name: "Redraw after a jump, speed against GtkCellRendererText",
            value: times[1] / times[0], unit: "x",
            bound: .atLeast(1.5),
            detail: "\(times[0].asMilliseconds) and \(times[1].asMilliseconds)")
    }

    private func longestStall() throws -> Figure {
        let runs = try (0..<3).map { _ in
            // From the disk, the index takes long enough to be watched.
            let descriptor = open(big, O_RDONLY)
            posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED)
            close(descriptor)
            return try Child.probe(.stall, on: big)
        }
        return Figure(
            name: "Longest main-loop stall while indexing",
            value: runs.map { $0[0] * 1000 }.reduce(0, max), unit: " ms",
            bound: .atMost(100),
            detail: "in \(runs.reduce(0) { $0 + $1[1] }.asMilliseconds) of indexing")
    }
}
