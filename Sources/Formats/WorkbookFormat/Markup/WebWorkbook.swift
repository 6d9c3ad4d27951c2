import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// The text of one web page.
struct WebPage {
    static let sizeLimit = 512 << 20

    /// In UTF-8.
    let bytes: [UInt8]
    let warnings: [Finding]

    init(_ text: ScannableText) throws {
        bytes = try Self.bytes(of: text.source, from: text.start)
        warnings = text.warnings + text.closingWarnings
    }

    static func bytes(of source: any ByteSource, from start: Int = 0) throws -> [UInt8] {
        guard try source.size(upTo: sizeLimit) < sizeLimit else {
            throw DataError.refused(tr("Rowan reads a web page of up to %s MB", sizeLimit >> 20))
        }
        return try source.bytes(in: start..<sizeLimit)
    }

    var hasTable: Bool { ["<table", "<TABLE", "<Table"].contains(where: bytes.containsText) }

    /// Whether its last row has no end of a table after it.
    var endsInTable: Bool {
        for index in bytes.indices.reversed() where bytes[index] == UInt8(ascii: "<") {
            let tag = bytes[index...].prefix(7).map(\.lowercased)
            if ["</table", "</body", "</html"].contains(where: { tag.starts(with: $0.utf8) }) {
                return false
            }
            if tag.starts(with: "<tr".utf8) { return true }
        }
        return false
    }

    /// The sheets that Excel lists in a comment, with the links to their own pages.
    var listedSheets: [(name: String?, link: String?, isHidden: Bool)] {
        var sheets: [(name: String?, link: String?, isHidden: Bool)] = []
        var rest = bytes[...]
        while let start = rest.range(ofText: "<x:ExcelWorksheet>"),
            let end = rest[start.upperBound...].range(ofText: "</x:ExcelWorksheet>")
        {
            let entry = rest[start.upperBound..<end.lowerBound]
            sheets.append(
                (
                    entry.text(between: "<x:Name>", and: "</x:Name>").map(PageText.plain),
                    entry.text(between: "<x:WorksheetSource HRef=\"", and: "\""),
                    entry.containsText("Hidden</x:Visible>")
                ))
            rest = rest[end.upperBound...]
        }
        return sheets
    }
}

/// A web page or a web archive as a workbook, with a page for each sheet.
struct WebWorkbook {
    private(set) var sheets: [Sheet] = []
    /// Nil for a sheet whose page is in another file.
    private(set) var pages: [WebPage?] = []
    private(set) var styles = PageStyles()

    init(page: WebPage) throws {
        try self.init(main: page, others: [])
    }

    init(archive source: any ByteSource) throws {
        let bytes = try WebPage.bytes(of: source).drop { $0 <= .space || $0 >= 0x80 }
        let files = MIMEPart(bytes).files()
        let pages = try files.filter { $0.type == "text/html" }.map { part in
            let text = try ScannableText(
                markup: MemorySource(bytes: part.content()), chosen: nil, declared: part.charset)
            return (part: part, page: try WebPage(text))
        }
        guard let main = pages.first else { throw DataError.pageWithoutTable }
        try self.init(main: main.page, others: Array(pages.dropFirst()))
        for file in files where file.type == "text/css" { styles.read(try file.content()) }
    }

    private init(main: WebPage, others: [(part: MIMEPart, page: WebPage)]) throws {
        if main.bytes.containsText("<x:Date1904") { styles.dates = .from1904 }
        let listed = main.listedSheets
        if listed.contains(where: { $0.link != nil }), !main.hasTable || !others.isEmpty {
            for (name, link, isHidden) in listed {
                guard let link else { continue }
                let page = others.first { $0.part.isTarget(of: link) }?.page
                try sheets.append(
                    sheetNamed: name,
                    isHidden: isHidden || page?.bytes.containsText("Hidden</x:Visible>") == true)
                pages.append(page)
            }
            return
        }
        let withTables = ([main] + others.map(\.page)).filter(\.hasTable)
        for page in withTables.isEmpty ? [main] : withTables {
            try sheets.append(sheetNamed: listed.count == 1 ? listed[0].name : nil, isHidden: false)
            pages.append(page)
        }
    }
}

/// Reads one page of a web workbook, all in one step.
final class PageParser: SheetParser {
    let chosen: Int?
    let fraction = 0.0
    private let workbook: WebWorkbook
    private let page: WebPage
    private let builder: SheetBuilder

    init(_ workbook: WebWorkbook, sheet name: String?, into builder: SheetBuilder) throws {
        let index = try workbook.sheets.index(ofSheet: name)
        guard let page = workbook.pages[index] else { throw DataError.sheetsElsewhere }
        chosen = index
        self.workbook = workbook
        self.page = page
        self.builder = builder
    }

    var sheets: [Sheet] { workbook.sheets }

    func step() throws -> Bool {
        builder.sourceSize = page.bytes.count
        builder.facts.isUntyped = true
        builder.facts.warnings = page.warnings
        let reader = PageReader(into: builder, styles: workbook.styles)
        try reader.readAll(page.bytes)
        guard reader.hasCells || sheets.count > 1 else {
            throw reader.hasFrames ? DataError.sheetsElsewhere : DataError.pageWithoutTable
        }
        if page.endsInTable {
            builder.facts.warnings.append(
                Finding(.doubt, tr("The page ends inside a table, so it may be cut short")))
        }
        return false
    }

    func formulas(needsOtherSheets: Bool) -> WorkbookFormulas { WorkbookFormulas() }
}
