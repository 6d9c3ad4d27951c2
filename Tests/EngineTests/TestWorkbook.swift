import Foundation
import TestSupport

@testable import RowanFiles
@testable import WorkbookFormat

/// A workbook that is put together from the XML of its parts.
struct TestWorkbook {
    static let namespace = #"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#
    private static let links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    var parts: [String: String] = [:]

    /// Each sheet is the content of its `sheetData`, and they are called S1, S2 and so on. Style 1 is a date, 2 is
    /// padded to five digits, and 3 is a date and time.
    init(
        sheets: [String], after: String = "", strings: [String] = [], settings: String = "",
        ending: String = ""
    ) {
        let numbers = sheets.indices.map { $0 + 1 }
        parts["[Content_Types].xml"] =
            #"<Types><Override PartName="/xl/calcChain.xml" ContentType="chain"/></Types>"#
        parts["_rels/.rels"] = Self.relationships([("officeDocument", "xl/workbook.xml")])
        parts["xl/workbook.xml"] =
            #"<workbook \#(Self.namespace) xmlns:r="\#(Self.links)">\#(settings)<sheets>"#
            + numbers.map { #"<sheet name="S\#($0)" r:id="r\#($0)"/>"# }.joined()
            + "</sheets>\(ending)</workbook>"
        parts["xl/_rels/workbook.xml.rels"] = Self.relationships(
            numbers.map { ("worksheet", "s\($0).xml") } + [("calcChain", "calcChain.xml")])
        parts["xl/calcChain.xml"] = "<calcChain/>"
        parts["xl/sharedStrings.xml"] =
            "<sst>" + strings.map { "<si>\($0)</si>" }.joined() + "</sst>"
        parts["xl/styles.xml"] =
            #"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs>"#
            + [0, 14, 164, 22].map { #"<xf numFmtId="\#($0)"/>"# }.joined()
            + "</cellXfs></styleSheet>"
        for (number, data) in zip(numbers, sheets) {
            parts["xl/s\(number).xml"] =
                "<worksheet \(Self.namespace)><sheetData>\(data)</sheetData>\(number == 1 ? after : "")</worksheet>"
        }
    }

    init(parts: [String: String]) { self.parts = parts }

    /// Numbers are stored as such, and `=A1→5` is a formula with its result.
    static func rows(_ rows: [[String]]) -> String {
        rows.enumerated().map { row, cells in
            let written = cells.enumerated().filter { !$1.isEmpty }.map { column, text in
                let start = "<c r=\"\(CellAddress(row: row, column: column))\""
                let pieces = text.dropFirst().split(separator: "→")
                return text.hasPrefix("=")
                    ? "\(start)><f>\(XMLText.escaped(String(pieces[0])))</f><v>\(pieces.dropFirst().first ?? "0")</v></c>"
                    : Double(text) != nil
                        ? "\(start)><v>\(text)</v></c>"
                        : "\(start) t=\"inlineStr\"><is><t>\(text)</t></is></c>"
            }
            return "<row r=\"\(row + 1)\">\(written.joined())</row>"
        }.joined()
    }

    /// Nil if there is no such part.
    static func part(_ name: String, in bytes: [UInt8]) throws -> String? {
        let archive = try ZipArchive(MemorySource(bytes: bytes))
        return archive.contains(name)
            ? String(decoding: try archive.open(name).read(upTo: 1 << 22), as: UTF8.self) : nil
    }

    mutating func addTable(_ xml: String) {
        parts["xl/_rels/s1.xml.rels"] = Self.relationships([("table", "/xl/table.xml")])
        parts["xl/table.xml"] = xml
    }

    func bytes() throws -> [UInt8] {
        let file = try OpenFile.temporary()
        let archive = try ZipArchive(MemorySource(bytes: []), output: file)
        for (name, text) in parts.sorted(by: <) {
            try archive.set(name, to: MemorySource(bytes: Array(text.utf8)))
        }
        try archive.finish()
        return try file.contents().bytes(in: 0..<Int.max)
    }

    static func relationships(_ list: [(kind: String, target: String)]) -> String {
        "<Relationships>"
            + zip(list, 1...).map {
                #"<Relationship Id="r\#($1)" Type="\#(links)/\#($0.kind)" Target="\#($0.target)"/>"#
            }.joined() + "</Relationships>"
    }
}
