import Foundation
import RowanExecution
import RowanSteps
import TestSupport

@testable import Documents
@testable import RowanEdits
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables

/// A file that is edited and saved as the window does it.
final class EditedFile {
    let folder: TemporaryFolder
    let path: String
    let source: TableSource
    var history = EditHistory()
    var version: FileVersion

    init(
        in folder: TemporaryFolder, path: String,
        with adjust: (inout ReadOptions) -> Void = { _ in }
    ) throws {
        self.folder = folder
        self.path = path
        source = try TableSource.opening(path: path, with: adjust)
        try source.waitUntilCounted()
        version = FileVersion(of: source)
    }

    convenience init(
        bytes: [UInt8], named name: String = "data.csv",
        with adjust: (inout ReadOptions) -> Void = { _ in }
    ) throws {
        let folder = try TemporaryFolder()
        try self.init(in: folder, path: folder.write(bytes, to: name), with: adjust)
    }

    convenience init(_ text: String, named name: String = "data.csv") throws {
        try self.init(bytes: Array(text.utf8), named: name)
    }

    var table: EditedTable { source.table(with: history.current) }
    var bytes: [UInt8] { FileManager.default.contents(atPath: path).map(Array.init) ?? [] }
    var text: String { String(decoding: bytes, as: UTF8.self) }
    var neighbours: [String] {
        ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []).sorted()
    }

    func perform(_ make: (EditedTable) throws -> EditCommand) throws {
        history.perform(try make(table))
    }

    func records(_ rows: Range<Int>) -> RangeSet<Int> {
        history.current.rows.numbers(at: RangeSet(rows))
    }

    func set(_ row: Int, _ column: Int, _ text: String) throws {
        try perform {
            try $0.setting(
                Field(text), column: $0.columnIDs[column], of: records(row..<row + 1))
        }
    }

    @discardableResult
    func save(with adjust: (inout SaveRequest) -> Void = { _ in }) throws -> SaveReceipt {
        var request = SaveRequest(to: version.location, isInPlace: true, expecting: version.stamp)
        adjust(&request)
        let receipt = try source.save(history.current, since: history.saved, request)
        history.didSave(history.current, corrections: receipt.corrections)
        version.didSave(request, receipt: receipt)
        return receipt
    }

    func undoAll() {
        while history.undo() != nil {}
    }
}

extension EditedTable {
    func cells() throws -> [[String]] {
        var rows: [[String]] = []
        try forEach(of: 0..<rowCount) {
            rows.append($1.fields(inRow: $0, count: columns.count).map(\.text))
        }
        return rows
    }
}

/// The message of what `work` throws, or an empty one.
func failure(of work: () throws -> Void) -> String {
    do { try work() } catch { return "\(error)" }
    return ""
}
