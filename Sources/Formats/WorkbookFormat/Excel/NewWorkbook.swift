import RowanExecution
import RowanExport
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// Writes an export as a workbook of one sheet, with its header frozen.
struct NewWorkbook {
    private struct Encoder: RowEncoder {
        let columns: [(place: Int, letters: String, column: Column, reader: CellReader)]
        let firstRow: Int
        /// Nil unless the rows come from a sheet.
        let origins: CellOrigins?
        var lostUnits = CellTally()
        var repairedCount = 0

        mutating func encode(
            row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink
        ) throws {
            let number = String(firstRow + position + 1)
            sink.append("<row r=\"", number, "\">")
            for (place, letters, column, reader) in columns {
                let cell = cells[row, place]
                guard !cell.isEmpty else { continue }
                let notation = cells.notation(row: row, column: place)
                var content = CellContent(
                    cell, in: column, reader: reader, dates: .from1900, isNumber: notation == .bare)
                switch (origins?.storage(row: row, column: place), content) {
                case (.text, _): content = .text
                case (.value, .text) where !column.profile.isMeantAsText:
                    content = CellContent(sheetValue: cell, dates: .from1900)
                // JSON has nothing but strings to write a date in.
                case (nil, .number), (nil, .boolean): if notation == .string { content = .text }
                default: break
                }
                if case .number(_, _, false) = content, cell.hasUnit {
                    lostUnits.add(cell, row: row)
                }
                if content == .text, cell.reduce(0, |) >= 0x80,
                    (try? UTF8Span(validating: cell.span)) == nil
                {
                    repairedCount += 1
                }
                try NewWorkbook.write(
                    cell, as: content, style: NewWorkbook.style(of: content), at: letters + number,
                    to: &sink)
            }
            sink.append("</row>")
        }
    }

    private static let declaration =
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
    private static let schemas = "http://schemas.openxmlformats.org"
    private static let namespace = "xmlns=\"\(schemas)/spreadsheetml/2006/main\""
    private static let placeLimit = 9
    /// The formats of the styles from 2 on. Style 0 is plain, and style 1 is the header's.
    private static let formatCodes =
        ["yyyy\\-mm\\-dd", "yyyy\\-mm\\-dd\\ hh:mm:ss", "hh:mm:ss", "@"]
        + ["", "%"].flatMap { sign in
            (0...placeLimit).map {
                ($0 == 0 ? "0" : "0." + String(repeating: "0", count: $0)) + sign
            }
        } + ["[h]:mm:ss"]

    let export: Export

    /// Returns what the user should be told.
    func write(to file: OpenFile, progress: WorkProgress) throws -> [Finding] {
        let places = try export.places()
        let hasHeader = export.style.hasHeader && export.table.schema.hasHeader && !places.isEmpty
        guard export.rowCount + (hasHeader ? 1 : 0) <= CellAddress.rowLimit,
            places.count <= CellAddress.columnLimit
        else {
            throw DataError.refused(
                tr(
                    "%s, with its header. These are %s and %s", DataError.beyondSheet,
                    export.rowCount.counting(.rows), places.count.counting(.columns)))
        }
        let columns = places.map { export.table.columns[$0] }
        let sheet = try OpenFile.temporary()
        try sheet.append(
            Self.opening(for: columns, rowCount: export.rowCount, hasHeader: hasHeader))
        let encoder = Encoder(
            columns: columns.indices.map {
                (
                    places[$0], CellAddress.letters(ofColumn: $0), columns[$0],
                    CellReader(columns[$0])
                )
            },
            firstRow: hasHeader ? 1 : 0, origins: try CellOrigins(of: export.table))
        let encoders = try export.encodeRows(
            with: encoder, progress: progress.part(0, 0.6), write: sheet.append)
        try sheet.append(Array("</sheetData></worksheet>".utf8))

        let archive = try ZipArchive(MemorySource(bytes: []), output: file)
        for (name, text) in otherParts {
            try archive.set(name, to: MemorySource(bytes: Array((Self.declaration + text).utf8)))
        }
        try archive.set("xl/worksheets/sheet1.xml", to: sheet.contents())
        try archive.finish()

        let units = encoders.reduce(CellTally()) { $0.adding($1.lostUnits) }
        let lost = units.finding(.lostUnit) {
            trn(
                "%s number was written without its unit: “%s”",
                "%s numbers were written without their units, such as “%s”", count: $0, $0.grouped,
                $1)
        }
        return [lost].compactMap { $0 }
            + export.findings(onRepairing: encoders.reduce(0) { $0 + $1.repairedCount })
    }

    private static func style(of content: CellContent) -> Int {
        switch content {
        case .boolean, .error: 0
        case .moment(_, .duration): formatCodes.count + 1
        case .moment(_, let kind): kind == .date ? 2 : kind == .dateTime ? 3 : 4
        case .text: 5
        case .number(_, let places, true): 7 + placeLimit + min(places, placeLimit)
        case .number(_, let places, false): places > placeLimit ? 0 : 6 + places
        }
    }

    private static func write(
        _ cell: UnsafeBufferPointer<UInt8>, as content: CellContent, style: Int, at address: String,
        to sink: inout ByteSink
    ) throws {
        sink.append("<c r=\"", address, "\" s=\"", String(style))
        if let type = content.typeName { sink.append("\" t=\"", type) }
        sink.append("\">")
        do {
            try content.write(cell, prefix: "", to: &sink)
        } catch let error as DataError { throw error.located(in: tr("cell %s", address)) }
        sink.append("</c>")
    }

    private static func opening(for columns: [Column], rowCount: Int, hasHeader: Bool) throws
        -> [UInt8]
    {
        var sink = ByteSink()
        let all = CellRange(
            rows: 0..<max(rowCount + (hasHeader ? 1 : 0), 1), columns: 0..<max(columns.count, 1))
        sink.append(declaration, "<worksheet \(namespace)><dimension ref=\"\(all)\"/>")
        if hasHeader {
            sink.append(
                #"<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#
            )
        }
        // A date in too narrow a column shows as "###".
        let widths = zip(columns, 1...).map { column, number in
            let length = max(
                column.name.count, column.profile.meanLength + 2, column.type == .datetime ? 19 : 10
            )
            return
                #"<col min="\#(number)" max="\#(number)" width="\#(min(length, 50) + 2)" customWidth="1"/>"#
        }
        sink.append(widths.isEmpty ? "" : "<cols>\(widths.joined())</cols>", "<sheetData>")
        guard hasHeader else { return Array(sink.bytes) }
        sink.append("<row r=\"1\">")
        for (place, column) in columns.enumerated() where !column.name.isEmpty {
            try column.name.withBytes {
                try write(
                    $0, as: .text, style: 1, at: CellAddress(row: 0, column: place).description,
                    to: &sink)
            }
        }
        sink.append("</row>")
        return Array(sink.bytes)
    }

    /// A sheet's name has at most 31 characters, and not those that formulas use.
    private var sheetName: String {
        var name = String(
            (export.name ?? "").unicodeScalars.filter {
                $0 >= " " && $0 < "\u{FFFE}" && !"[]:*?/\\'".unicodeScalars.contains($0)
            }.prefix(31))
        while name.utf16.count > 31 { name.removeLast() }
        return name.trimmed.isEmpty || name.lowercased() == "history" ? "Sheet1" : name
    }

    private var otherParts: KeyValuePairs<String, String> {
        let (types, links) = (
            "application/vnd.openxmlformats-officedocument.spreadsheetml",
            "\(Self.schemas)/officeDocument/2006/relationships"
        )
        let kind = WorkbookKind(rawValue: export.ending) ?? .xlsx
        func relationships(_ targets: KeyValuePairs<String, String>) -> String {
            let list = zip(targets, 1...).map {
                #"<Relationship Id="rId\#($1)" Type="\#(links)/\#($0.key)" Target="\#($0.value)"/>"#
            }
            return
                #"<Relationships xmlns="\#(Self.schemas)/package/2006/relationships">\#(list.joined())</Relationships>"#
        }
        let formats = zip(Self.formatCodes, 164...).map {
            #"<numFmt numFmtId="\#($1)" formatCode="\#($0)"/>"#
        }
        let styles = formats.indices.map {
            #"<xf numFmtId="\#(164 + $0)" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>"#
        }
        return [
            "[Content_Types].xml": """
            <Types xmlns="\(Self.schemas)/package/2006/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Default Extension="xml" ContentType="application/xml"/>\
            <Override PartName="/xl/workbook.xml" ContentType="\(kind.contentType)"/>\
            <Override PartName="/xl/worksheets/sheet1.xml" ContentType="\(types).worksheet+xml"/>\
            <Override PartName="/xl/styles.xml" ContentType="\(types).styles+xml"/></Types>
            """,
            "_rels/.rels": relationships(["officeDocument": "xl/workbook.xml"]),
            "xl/workbook.xml": """
            <workbook \(Self.namespace) xmlns:r="\(links)"><bookViews><workbookView/></bookViews><sheets>\
            <sheet name="\(XMLText.escaped(ExcelText.encoded(sheetName)))" sheetId="1" r:id="rId1"/></sheets></workbook>
            """,
            "xl/_rels/workbook.xml.rels": relationships([
                "worksheet": "worksheets/sheet1.xml", "styles": "styles.xml",
            ]),
            "xl/styles.xml": """
            <styleSheet \(Self.namespace)><numFmts count="\(formats.count)">\(formats.joined())</numFmts>\
            <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
            <cellXfs count="\(styles.count + 2)"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>\
            <xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>\(styles.joined())</cellXfs>\
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>
            """,
        ]
    }
}
