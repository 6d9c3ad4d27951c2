import Foundation

/// An ordinary order workbook with stored results, as openpyxl makes it and LibreOffice saves it.
///
/// The sheet Orders has a title, the columns item, qty, price, total and share, and a row of totals. Summary reads it.
package struct OrderBook {
    package static let orders: [(item: String, quantity: Int, price: Double)] = [
        ("ash", 3, 1.5), ("elm", 1, 20), ("oak", 4, 2.25), ("fir", 2, 8), ("yew", 5, 0.5),
        ("box", 6, 3),
    ]

    private static let made = Result { try make() }

    package static var bytes: [UInt8] { get throws { try made.get() } }

    /// Runs a program that has openpyxl and its arguments in `sys.argv`, and returns what it prints.
    package static func python(_ program: String, _ arguments: [String]) throws -> String {
        let run = try Program(
            ["/usr/bin/python3", "-c", "import openpyxl, sys\n" + program] + arguments)
        guard run.status == 0 else { throw NSError(domain: run.errors, code: Int(run.status)) }
        return run.output
    }

    /// LibreOffice calculates the formulas that have no results, and saves the files under their names in the folder that is returned.
    package static func resave(_ files: [String], in folder: TemporaryFolder) throws -> String {
        let output = folder.path + "/" + UUID().uuidString
        _ = try Program(
            [
                "soffice", "-env:UserInstallation=file://\(folder.path)/office", "--headless",
                "--convert-to", "xlsx", "--outdir", output,
            ] + files)
        return output
    }

    private static func make() throws -> [UInt8] {
        let folder = try TemporaryFolder()
        let file = folder.path + "/book.xlsx"
        _ = try python(
            """
            from openpyxl.chart import BarChart, Reference
            from openpyxl.comments import Comment
            from openpyxl.formatting.rule import FormulaRule
            from openpyxl.styles import Font
            from openpyxl.workbook.defined_name import DefinedName
            from openpyxl.worksheet.datavalidation import DataValidation
            book = openpyxl.Workbook()
            sheet = book.active
            sheet.title = "Orders"
            for row in [["Spring orders"], [], ["item", "qty", "price", "total", "share"]]: sheet.append(row)
            sheet.merge_cells("A1:E1")
            for n, order in enumerate([\(orders.map { "['\($0)', \($1), \($2)]" }.joined(separator: ", "))], 4):
                sheet.append(order + [f"=B{n}*C{n}", f"=D{n}/$D$10"])
                for column, code in [(3, '"$"#,##0.00'), (4, '"$"#,##0.00'), (5, "0%")]: sheet.cell(n, column).number_format = code
            sheet.append(["Total", "=SUM(B4:B9)", None, "=SUM(D4:D9)"])
            sheet["A7"].comment = Comment("Late", "Stores")
            sheet["A8"].hyperlink = "https://example.org/yew"
            sheet.conditional_formatting.add("D4:D9", FormulaRule(formula=["$B4>2"], font=Font(bold=True)))
            sheet.add_data_validation(DataValidation(type="whole", operator="greaterThan", formula1="0", sqref="B4:B9"))
            sheet.print_area = "A1:E10"
            name = DefinedName("Prices", attr_text="Orders!$C$4:$C$9")
            book.defined_names.append(name) if hasattr(book.defined_names, "append") else book.defined_names.add(name)
            chart = BarChart()
            chart.add_data(Reference(sheet, 4, 3, 4, 9), titles_from_data=True)
            chart.set_categories(Reference(sheet, 1, 4, 1, 9))
            sheet.add_chart(chart, "A13")
            summary = book.create_sheet("Summary")
            for row in [["what", "figure"], ["rate", 2], ["taxed", "=Orders!D10*B2"], ["dearest", "=MAX(Prices)"],
                        ["large", '=SUMIF(Orders!B4:B9,">2",Orders!D4:D9)'], ["orders", "=COUNT(Orders!$B$4:$B$9)"]]: summary.append(row)
            book.save(sys.argv[1])
            """, [file])
        return Array(try Data(contentsOf: URL(filePath: resave([file], in: folder) + "/book.xlsx")))
    }
}
