import CMarkdown

/// A page of the manual, read from its Markdown into paragraphs and tables.
package struct ManualPage: Sendable {
    package struct Span: Equatable, Sendable {
        package var text: String = ""
        package var isBold: Bool = false
        package var isItalic: Bool = false
        package var isCode: Bool = false
        package var link: String?
    }

    package enum Block: Equatable, Sendable {
        case heading(level: Int, [Span])
        case paragraph([Span])
        case listItem([Span], number: Int? = nil)
        case code(String)
        /// A paragraph that is one picture.
        case picture(path: String, description: String)
        /// Its rows and their cells. The first row has the titles.
        case table([[[Span]]])

        /// What a link to a heading has after its `#`.
        package var anchor: String? {
            guard case .heading(_, let spans) = self else { return nil }
            return spans.map(\.text).joined().lowercased().replacing(" ", with: "-").filter {
                $0.isLetter || $0.isNumber || $0 == "-"
            }
        }
    }

    /// The link that leads to it.
    package let name: String
    package let blocks: [Block]

    init(name: String, markdown: String) {
        let reader = Reader()
        var parser = MD_PARSER()
        parser.flags = UInt32(MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOHTMLSPANS)
        parser.enter_block = { type, _, reader in Reader.with(reader) { $0.enter(type) } }
        parser.leave_block = { type, detail, reader in
            Reader.with(reader) { $0.leave(type, detail) }
        }
        parser.enter_span = { type, detail, reader in
            Reader.with(reader) { $0.set(type, detail, isOn: true) }
        }
        parser.leave_span = { type, detail, reader in
            Reader.with(reader) { $0.set(type, detail, isOn: false) }
        }
        parser.text = { type, text, count, reader in
            Reader.with(reader) {
                $0.add(type == MD_TEXT_SOFTBR ? " " : String(text, count: count))
            }
        }
        md_parse(
            markdown, MD_SIZE(markdown.utf8.count), &parser,
            Unmanaged.passUnretained(reader).toOpaque())
        self.name = name
        blocks = reader.blocks
    }

    private init(name: String, blocks: [Block]) {
        self.name = name
        self.blocks = blocks
    }

    package var title: String {
        if case .heading(_, let spans)? = blocks.first { spans.map(\.text).joined() } else { name }
    }

    var file: String { String(name.prefix { $0 != "#" }) }

    /// A page for each heading of the second level, with what follows it.
    var chapters: [ManualPage] {
        let starts = blocks.indices.filter {
            if case .heading(2, _) = blocks[$0] { true } else { false }
        }
        return zip(starts, starts.dropFirst() + [blocks.count]).map { start, end in
            ManualPage(
                name: name + "#" + (blocks[start].anchor ?? ""), blocks: Array(blocks[start..<end]))
        }
    }
}

private final class Reader {
    var blocks: [ManualPage.Block] = []
    private var spans: [ManualPage.Span] = []
    private var style = ManualPage.Span()
    private var rows: [[[ManualPage.Span]]] = []
    private var listDepth = 0
    /// That of the last item of a numbered list.
    private var number: Int?
    private var picturePath: String?

    /// Returns what tells the parser to go on.
    static func with(_ pointer: UnsafeMutableRawPointer?, _ work: (Reader) -> Void) -> Int32 {
        pointer.map { work(Unmanaged<Reader>.fromOpaque($0).takeUnretainedValue()) }
        return 0
    }

    func enter(_ type: MD_BLOCKTYPE) {
        if type == MD_BLOCK_OL || type == MD_BLOCK_UL { number = type == MD_BLOCK_OL ? 0 : nil }
        if type == MD_BLOCK_LI {
            listDepth += 1
            number? += 1
        }
        if type == MD_BLOCK_TR { rows.append([]) }
    }

    func leave(_ type: MD_BLOCKTYPE, _ detail: UnsafeMutableRawPointer?) {
        switch type {
        case MD_BLOCK_H:
            blocks.append(
                .heading(level: Int(detail?.load(as: MD_BLOCK_H_DETAIL.self).level ?? 1), spans))
        case MD_BLOCK_P, MD_BLOCK_LI:
            if let path = picturePath.take() {
                blocks.append(.picture(path: path, description: spans.map(\.text).joined()))
            } else if !spans.isEmpty {
                blocks.append(listDepth > 0 ? .listItem(spans, number: number) : .paragraph(spans))
            }
        case MD_BLOCK_CODE: blocks.append(.code(String(spans.map(\.text).joined().dropLast())))
        case MD_BLOCK_TH, MD_BLOCK_TD: rows[rows.count - 1].append(spans)
        case MD_BLOCK_TABLE:
            blocks.append(.table(rows))
            rows = []
        default: break
        }
        if type == MD_BLOCK_LI { listDepth -= 1 }
        spans = []
    }

    func set(_ type: MD_SPANTYPE, _ detail: UnsafeMutableRawPointer?, isOn: Bool) {
        switch type {
        case MD_SPAN_STRONG: style.isBold = isOn
        case MD_SPAN_EM: style.isItalic = isOn
        case MD_SPAN_CODE: style.isCode = isOn
        case MD_SPAN_IMG:
            picturePath = (detail?.load(as: MD_SPAN_IMG_DETAIL.self).src).map {
                String($0.text, count: $0.size)
            }
        case MD_SPAN_A:
            style.link = (isOn ? detail?.load(as: MD_SPAN_A_DETAIL.self).href : nil).map {
                String($0.text, count: $0.size)
            }
        default: break
        }
    }

    func add(_ text: String) {
        spans.append(style)
        spans[spans.count - 1].text = text
    }
}

extension String {
    fileprivate init(_ text: UnsafePointer<MD_CHAR>?, count: MD_SIZE) {
        self.init(decoding: UnsafeRawBufferPointer(start: text, count: Int(count)), as: UTF8.self)
    }
}
