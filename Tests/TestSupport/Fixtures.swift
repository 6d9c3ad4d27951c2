import CSQLite
import Foundation

/// A writable connection, to make databases and to stand for another program.
package final class TestDatabase {
    package struct Failure: Error {
        let message: String
    }

    package let path: String
    private var handle: OpaquePointer?

    package init(in folder: TemporaryFolder, named name: String = "data.sqlite", _ sql: String)
        throws
    {
        path = "\(folder.path)/\(name)"
        sqlite3_open(path, &handle)
        sqlite3_busy_timeout(handle, 5000)
        try run(sql)
    }

    deinit { sqlite3_close(handle) }

    package func run(_ sql: String) throws {
        guard sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK else {
            throw Failure(message: String(cString: sqlite3_errmsg(handle)))
        }
    }

    /// Each row of a query's answer, with spaces between its values.
    package func rows(_ sql: String) throws -> [String] {
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(handle, sql, -1, &statement, nil) == SQLITE_OK else {
            throw Failure(message: String(cString: sqlite3_errmsg(handle)))
        }
        defer { sqlite3_finalize(statement) }
        var rows: [String] = []
        while sqlite3_step(statement) == SQLITE_ROW {
            let values = (0..<sqlite3_column_count(statement)).map {
                sqlite3_column_text(statement, $0).map { String(cString: $0) } ?? "NULL"
            }
            rows.append(values.joined(separator: " "))
        }
        return rows
    }

    /// An SQL prefix that makes `n(i)` count from 1.
    package static func counting(to last: Int) -> String {
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < \(last))"
    }
}

/// The picture `jpeg` with EXIF data put in.
package func addingExif(
    to jpeg: [UInt8], orientation: Int = 1, texts: [(tag: Int, text: String)] = []
) -> [UInt8] {
    func bytes(_ value: Int, _ count: Int) -> [UInt8] {
        (0..<count).reversed().map { UInt8(value >> (8 * $0) & 0xFF) }
    }
    var entries = bytes(0x112, 2) + bytes(3, 2) + bytes(1, 4) + bytes(orientation << 16, 4)
    var strings = [UInt8]()
    for (tag, text) in texts {
        entries += bytes(tag, 2) + bytes(2, 2) + bytes(text.utf8.count + 1, 4)
        entries += bytes(26 + 12 * texts.count + strings.count, 4)
        strings += Array(text.utf8) + [0]
    }
    let parts: [[UInt8]] = [
        Array("Exif\0\0MM\0*".utf8), bytes(8, 4), bytes(texts.count + 1, 2), entries, bytes(0, 4),
        strings,
    ]
    let exif = Array(parts.joined())
    return [0xFF, 0xD8, 0xFF, 0xE1] + bytes(exif.count + 2, 2) + exif + jpeg.dropFirst(2)
}

package func xmpPacket(rating: Int) -> String {
    """
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="\(rating)"/></rdf:RDF></x:xmpmeta>
    """
}

/// Adds to a file as a logger does.
package func append(_ text: String, to path: String) throws {
    let file = try FileHandle(forWritingTo: URL(filePath: path))
    try file.seekToEnd()
    try file.write(contentsOf: Data(text.utf8))
    try file.close()
}

package func contents(of path: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path) ?? Data(), as: UTF8.self)
}
