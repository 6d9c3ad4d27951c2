import RowanSupport

/// Finds a page's tables and the text between them. Pages often leave end tags out, so a new cell or row ends the last.
final class PageReader: HTMLReader {
    private static let mostNestedTables = 64
    /// The most that HTML lets a cell span.
    private static let mostColumnsSpanned = 1000
    private static let mostRowsSpanned = 65_534
    private static let unshown: Set<String> = [
        "script", "style", "title", "xml", "template", "noscript", "noframes", "select", "svg",
    ]
    private static let lineBreaking: Set<String> = [
        "br", "p", "div", "li", "dt", "dd", "hr", "pre", "center", "caption", "blockquote",
        "address", "section", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
    ]

    private(set) var hasCells = false
    private(set) var hasFrames = false
    private var sheet: PageSheet
    private var styles: PageStyles
    /// Those that are open, from the outermost.
    private var tables: [PageTable] = []
    private var collected = PageText()
    /// The open element whose content is not shown.
    private var skipped: (depth: Int, styleSheet: [UInt8]?)?
    private var preformattedCount = 0
    /// Whether the next text starts a superscript.
    private var isRaised = false
    private var endsInDigit = false

    init(into builder: SheetBuilder, styles: PageStyles) {
        sheet = PageSheet(builder)
        self.styles = styles
    }

    func readAll(_ page: [UInt8]) throws {
        try read(page)
        while !tables.isEmpty { try endTable() }
        try placeText()
    }

    override func start(_ name: String, _ attributes: [String: String]) throws {
        guard skipped == nil else { return }
        // Hidden rows and tables are data, as a sheet's are. What is hidden in a row is only there for sorting or the like.
        if name == "td" || name == "th"
            || tables.last?.cell != nil && !["tr", "table"].contains(name),
            Self.isHidden(attributes)
        {
            skipped = (depth, nil)
            return
        }
        switch name {
        case "sup": isRaised = true
        case Self.rowEnd: if !tables.isEmpty { try endRow() }
        case "td", "th":
            guard !tables.isEmpty else { return collected.breakLine() }
            try endCell()
            if tables[last].row == nil { tables[last].row = [] }
            tables[last].cell = (depth, attributes, [])
            hasCells = true
        case "tr":
            guard !tables.isEmpty else { return try startStrayRow() }
            try endRow()
            tables[last].row = []
        case "table":
            guard tables.count < Self.mostNestedTables else { throw DataError.nestedTooDeeply }
            try placeText()
            tables.append(PageTable())
        case "thead", "tbody", "tfoot": try endGroup(beforeFoot: name == "tfoot")
        case "frame": hasFrames = true
        case _ where Self.unshown.contains(name): skipped = (depth, name == "style" ? [] : nil)
        case _ where Self.lineBreaking.contains(name):
            collected.breakLine()
            if name == "pre" { preformattedCount += 1 }
        default: break
        }
    }

    override func end(_ name: String) throws {
        if let skipped {
            guard depth == skipped.depth else { return }
            styles.read(skipped.styleSheet ?? [])
            self.skipped = nil
            return
        }
        switch name {
        case "td", "th": if tables.last?.cell?.depth == depth { try endCell() }
        case "sup": isRaised = false
        case "tr": if !tables.isEmpty { try endRow() }
        case "table": if !tables.isEmpty { try endTable() }
        case "thead", "tbody", "tfoot": try endGroup(beforeFoot: false)
        case _ where Self.lineBreaking.contains(name):
            collected.breakLine()
            if name == "pre" { preformattedCount -= 1 }
        default: break
        }
    }

    override func text(_ bytes: UnsafeBufferPointer<UInt8>) {
        guard skipped != nil else {
            // A footnote's mark or a power must not become one more digit.
            if exchange(&isRaised, with: false), endsInDigit, bytes.first?.isDigit == true {
                "^".withBytes { collected.append($0, keepsLines: false) }
            }
            endsInDigit = bytes.last?.isDigit == true
            return collected.append(bytes, keepsLines: preformattedCount > 0)
        }
        skipped?.styleSheet?.append(contentsOf: bytes)
    }

    private var last: Int { tables.count - 1 }

    private static func isHidden(_ attributes: [String: String]) -> Bool {
        attributes["hidden"] != nil
            || attributes["style"]?.lowercased().replacing(" ", with: "").contains("display:none")
                == true
    }

    /// Rows after a table that was closed too early are still rows.
    private func startStrayRow() throws {
        try placeText()
        tables.append(PageTable())
        tables[last].row = []
    }

    /// Hands on the text so far as lines.
    private func placeText() throws {
        try place(collected.take().split(separator: "\n").map { .line(String($0)) }, areLines: true)
    }

    private func place(_ items: [PageItem], areLines: Bool) throws {
        if tables.isEmpty {
            for item in items { try sheet.add(item) }
        } else if tables[last].cell != nil {
            tables[last].cell?.inner += items
        } else if areLines {
            tables[last].add(lines: items)
        } else {
            tables[last].endRow()
            tables[last].items += items
        }
    }

    private func endCell() throws {
        if tables[last].cell?.inner.isEmpty != true { try placeText() }
        guard let (_, attributes, inner) = tables[last].cell.take() else { return }
        endsInDigit = false
        let (text, isText) = styles.value(shown: collected.take(), attributes)
        func span(_ name: String) -> Int? {
            attributes[name].flatMap { Int($0.trimmed.prefix(while: \.isNumber)) }
        }
        let height = span("rowspan") ?? 1
        let value = PageCell(
            text: text, isText: isText, formula: attributes["x:fmla"],
            width: min(max(span("colspan") ?? 1, 1), Self.mostColumnsSpanned),
            height: height == 0 ? Self.mostRowsSpanned : min(height, Self.mostRowsSpanned))
        tables[last].row?.append(.init(value: value, inner: inner))
    }

    private func endRow() throws {
        try endCell()
        tables[last].endRow()
        guard last == 0 else { return }
        for item in exchange(&tables[0].items, with: []) { try sheet.add(item) }
    }

    private func endGroup(beforeFoot: Bool) throws {
        guard !tables.isEmpty else { return }
        try endRow()
        tables[last].items.append(.groupEdge)
        tables[last].isInFoot = beforeFoot
    }

    private func endTable() throws {
        try endRow()
        try place(tables.removeLast().finished(), areLines: false)
    }
}
