import Foundation
import RowanFiles
import RowanSQL

/// Gives a new Parquet file the names that DuckDB would change: blank ones, and those that differ only in case. It
/// is written with stand-ins, which are then replaced in its footer.
struct ParquetNames {
    private let prefix = UUID().uuidString
    private var standIns: [String: String] = [:]

    /// What to call the columns, or the members of one struct, in SQL.
    mutating func identifiers(for names: [String]) -> [String] {
        let counts = Dictionary(names.map { ($0.lowercased(), 1) }, uniquingKeysWith: +)
        return names.map { name in
            guard name.isEmpty || counts[name.lowercased()] != 1 || name.utf8.contains(0) else {
                return SQLText.identifier(name)
            }
            let standIn = "\(prefix)-\(standIns.count)"
            standIns[standIn] = name
            return SQLText.identifier(standIn)
        }
    }

    /// A file ends with its footer, the footer's length and "PAR1". Nothing in the footer has an offset into it.
    func restore(in file: OpenFile) throws {
        guard !standIns.isEmpty else { return }
        let contents = try file.contents()
        let end = try contents.size(upTo: .max) - 8
        let length = try contents.bytes(in: end..<end + 4).reversed().reduce(0) {
            $0 << 8 | Int($1)
        }
        var footer = try contents.bytes(in: end - length..<end)
        for (standIn, name) in standIns {
            footer.replace(Thrift.string(standIn).bytes, with: Thrift.string(name).bytes)
        }
        let ending =
            withUnsafeBytes(of: UInt32(footer.count).littleEndian, Array.init) + "PAR1".utf8
        try file.truncate(to: end - length)
        try (footer + ending).withUnsafeBufferPointer(file.append)
    }

}
