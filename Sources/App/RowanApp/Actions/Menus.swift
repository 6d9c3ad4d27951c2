import RowKitGtk
import RowanModel

/// Which actions each menu has, in its groups.
extension WindowAction {
    static let mainMenu = [
        [newTable, openFolder, connect], [unlock] + saving + [saveRecipe], reporting, history,
        [replace, findCommand], help,
    ]

    static let viewMenu = [
        [chooseColumns, wrapRows, groupTiles, preview, nameView] + sections, zooming,
        combinedFiles, [writeOrder, newWindow, reload, resetView],
    ]

    static let columnMenu = [
        [sortAscending, sortDescending, filter, summary, group], [pivot, chart, cleanUp, lookUp],
        [selectColumn, pinColumn, hideColumn, chooseColumns], displaying, header + changingColumns,
    ]

    static let dataMenu = [
        [pivot, chart, sectionTotals], cleaning + [deleteWhere], inspecting,
        [lookUp, append, compute, categorize], reshaping, sql, comparing,
    ]
    static let contextMenu = [
        [preview, showRecords] + takingChanges, clipboard, cells, rows,
        [cleanUp, filterByValue, showRecord],
    ]

    /// Every action, in the order of the command search.
    static let all: [WindowAction] = [
        [find, replace, filter, summary, filterByValue, goToRow, chooseColumns],
        [sortAscending, sortDescending, group], sorting, history, clipboard, cells, [addRow], rows,
        movingRows,
        [selectColumn, pinColumn, hideColumn], layout, displaying, header, changingColumns,
        ViewMode.allCases.map { show($0) },
        [wrapRows, groupTiles, preview, togglePane, showRecord], records, sections,
        [pivot, chart, sectionTotals, showRecords, cleanUp], charting, cleaning, inspecting,
        [deleteWhere, lookUp, append, compute, categorize], reshaping,
        [toggleColumns, toggleRules, nameView], failures, [toggleSteps, saveRecipe],
        runningElsewhere, combinedFiles, sql, comparing,
        [nextChange, previousChange], takingChanges, zooming,
        [writeOrder, resetView, format, showLayout],
        [newTable, open, openFolder, connect, unlock, save], saving, reporting,
        [newWindow, reload], switching, [findCommand], help, closing,
    ].flatMap { $0 }
}
