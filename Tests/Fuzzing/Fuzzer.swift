import Glibc
import RowanExecution

@testable import DelimitedFormat
@testable import Documents
@testable import JSONFormat
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables

// This target has no tests. data/scripts/fuzz links it with libFuzzer, which calls the functions below.

private let format = getenv("FUZZ_FORMAT").map { String(cString: $0) }
private let fuzzesJSON = format == "json"

/// Writes the workbooks' seeds into the folder of their name.
@_cdecl("LLVMFuzzerInitialize")
public func prepare(_: UnsafeRawPointer?, _: UnsafeRawPointer?) -> Int32 {
    guard format == "workbooks" else { return 0 }
    for (number, target) in WorkbookTarget.all.enumerated() {
        guard let file = fopen("workbooks/seed-\(number)", "w") else { fatalError("No folder") }
        let bytes = [UInt8(number), 0] + target.seed
        fwrite(bytes, 1, bytes.count, file)
        fclose(file)
    }
    return 0
}

/// The first two bytes choose the options, and the rest are the file. Refusing it is fine, but
/// every row that has been counted must then be readable.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    guard count > 2 else { return 0 }
    let source = MemorySource(bytes: Array(UnsafeBufferPointer(start: start + 2, count: count - 2)))
    if format == "workbooks" {
        let target = WorkbookTarget.all[Int(start[0]) % WorkbookTarget.all.count]
        try? target.run(source.bytes, start[1])
        return 0
    }
    guard let reader = try? open(source, flags: start[0], size: Int(start[1])),
        let status = try? reader.tracker.wait(until: { _ in false })
    else { return 0 }
    let cellLimit = start[1] < 16 ? Int(start[1]) : Int.max
    do {
        try StoredTable(reader, status: status).forEach(
            of: 0..<status.rowCount, cellLimit: cellLimit
        ) { row, batch in
            precondition(
                batch.cellCount(inRow: row) <= status.columns.count, "A cell has no column")
            _ = batch.cells(inRow: row)
        }
    } catch {
        fatalError("A counted row cannot be read: \(error)")
    }
    return 0
}

private func open(_ source: MemorySource, flags: UInt8, size: Int) throws -> any RecordReader {
    func isSet(_ bit: UInt8) -> Bool { flags >> bit & 1 == 1 }
    // Few inputs go through detection and types, which are slow and would leave the scanners few turns.

    if isSet(0) && isSet(6) && isSet(7) {
        let table = try TableSource(
            location: FileLocation(fuzzesJSON ? "data.json" : "data.csv"), origin: .stream(source),
            options: ReadOptions(), formats: .builtIn)
        try table.waitUntilCounted()
        return table.reader
    }
    let reader: any RecordReader
    if fuzzesJSON {
        reader = try JSONReader(
            ScannableText(source), form: isSet(1) ? .lines : .document, options: ReadOptions())
    } else {
        let dialect = Dialect(
            delimiter: isSet(1) ? .space : .comma, quote: isSet(2) ? nil : .doubleQuote,
            isOneColumn: isSet(3),
            hasBackslashEscapes: isSet(4), skipsLeadingSpaces: isSet(5))
        let layout = DelimitedLayout(dialect: dialect, columns: [Column(name: "a")], start: 0)
        reader = DelimitedReader(
            try ScannableText(source), layout: layout,
            grid: BlockGrid(source: source, start: 0, blockSize: size + 1, blocksPerChunk: 2048))
    }
    try reader.start()
    return reader
}
