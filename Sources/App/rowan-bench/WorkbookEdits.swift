import Foundation

/// Deleting a row of a large workbook with formulas, against changing one of its cells.
struct WorkbookEdits {
    private static let making = """
        import sys, xlsxwriter
        book = xlsxwriter.Workbook(sys.argv[1], {"constant_memory": True})
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "item", "qty", "price", "total"])
        orders = [(n, f"item {n % 500}", n % 9 + 1, n * 7919 % 999 / 4 + 1) for n in range(1, 200001)]
        for n, item, qty, price in orders:
            sheet.write_row(n, 0, [n, item, qty, price])
            sheet.write_formula(n, 4, f"=C{n + 1}*D{n + 1}", None, qty * price)
        sheet.write(200001, 0, "Total")
        sheet.write_formula(200001, 4, "=SUM(E2:E200001)", None, sum(qty * price for _, _, qty, price in orders))
        book.close()
        """

    let folder: String

    func figures() throws -> [Figure] {
        let book = folder + "/formulas.xlsx"
        if !FileManager.default.fileExists(atPath: book) {
            try Child.run([folder + "/peer/bin/python", "-c", Self.making, book])
        }
        func time(_ edit: String...) throws -> Double {
            try seconds {
                try Child.run(
                    [
                        "sh", "-c", #"exec "$@" 2>/dev/null"#, "", Child.rowan, "edit", book,
                        "--no-recalculate", "--force", "-o", folder + "/edited.xlsx",
                    ] + edit)
            }
        }
        let (deleting, changing) = try Child.compare(
            rounds: 5, { try time("--delete", "5") }, { try time("--set", "5:qty=77") })
        return [
            Figure(
                name: "Delete a row among 200,000 with formulas, against changing a cell",
                value: deleting / changing, unit: "x", bound: .atMost(2),
                detail: "\(deleting.asMilliseconds) and \(changing.asMilliseconds)")
        ]
    }
}
