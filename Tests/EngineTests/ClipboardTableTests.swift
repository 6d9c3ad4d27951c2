import Testing

@testable import RowanExport
@testable import RowanTables

struct ClipboardTableTests {
    @Test(arguments: [
        (ColumnType.text, "00420", #"sdnum="1033;0;@">00420"#),
        (.text, "=1<2\nx", #"sdnum="1033;0;@">=1&#60;2<br>x"#),
        (.decimal, "12.50", #"sdval="12.50" sdnum="1033;1033;0.00">12.50"#),
        (.integer, "1234567890123456789", #"sdnum="1033;0;@">1234567890123456789"#),
        (.date, "2026-01-05", #"sdval="46027" sdnum="1033;1033;YYYY-MM-DD">2026-01-05"#),
    ])
    func aSpreadsheetIsToldWhatEachCellIs(type: ColumnType, text: String, cell: String) {
        #expect(
            ClipboardTable.html(of: [[text]], columns: [Column(name: "a", type: type)]).contains(
                "<td \(cell)</td>"))
    }
}
