import FileSupport
import Translation

extension DataError {
    static var encryptedWorkbook: DataError {
        .refused(tr("The workbook is encrypted. Save a copy without its password, and open that"))
    }

    static var expandsTooMuch: DataError {
        .refused(
            tr("The workbook expands to far more than any real one of its size, so it is not read"))
    }

    static var beyondSheet: DataError {
        .refused(
            tr(
                "A sheet holds at most %s and %s", CellAddress.rowLimit.counting(.rows),
                CellAddress.columnLimit.counting(.columns)))
    }

    static func damagedWorkbook(_ cause: String) -> DataError {
        .damaged(tr("The workbook is damaged: %s", cause))
    }
}
