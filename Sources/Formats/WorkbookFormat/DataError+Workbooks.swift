import RowanSupport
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

    static var longCell: DataError {
        .refused(tr("A workbook's cell holds at most %s characters", ExcelText.lengthLimit.grouped))
    }

    static var pageWithoutTable: DataError { .unsupported(kind: tr("a web page with no table")) }

    static var sheetsElsewhere: DataError {
        .refused(
            tr(
                "The web page is only a frame for sheets that are in other files. Open one of those, such as sheet001.htm in the folder beside it"
            ))
    }

    static var nestedTooDeeply: DataError {
        .refused(tr("The web page is nested far deeper than any real one, so it is not read"))
    }

    static var cutShortArchive: DataError {
        .damaged(tr("The web archive is cut short or damaged"))
    }

    static func damagedWorkbook(_ cause: String) -> DataError {
        .damaged(tr("The workbook is damaged: %s", cause))
    }
}
