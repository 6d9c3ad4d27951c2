import RowKitGtk
import RowanModel
import Translation

/// Which actions each menu has, in its groups.
extension WindowAction {
    static let mainMenu = [
        [newTable, openFolder, connect], [unlock] + saving + [export], [findCommand], help,
    ]

    static let viewMenu = [
        ViewMode.allCases.map { show($0) }, [togglePane, sideBySide],
        [chooseColumns, wrapRows, groupTiles, preview, nameView] + sections,
        [
            submenu(tr("Zoom"), [zooming]),
            submenu(
                tr("File"),
                [combinedFiles, [format, showLayout], [writeOrder, newWindow, reload, resetView]]),
        ],
    ]

    static let cleanMenu = [
        cleaning([.trim, .changeCase, .merge, .rewrite]) + [
            submenu(tr("More for Cells"), [[replace] + cleaning([.squeeze, .fillDown])])
        ],
        cleaning([.removeDuplicates]) + [
            submenu(
                tr("More for Rows"), [[deleteWhere] + cleaning([.removeEmptyRows, .splitRows])])
        ],
        [compute, submenu(tr("More for Columns"), [[categorize] + cleaning([.split, .join])])],
    ]

    static let combineMenu = [[lookUp, joinTables, append], reshaping]
    static let totalMenu = [[pivot, summary, sectionTotals], sql]
    static let checkMenu = [[toggleColumns, toggleRules], inspecting]
    static let compareMenu = [comparing, [sideBySide]]
    static let sendMenu = [reporting, [export], [toggleSteps, saveRecipe]]

    static let columnMenu = [
        [sortAscending, sortDescending, filter, summary], [pivot, chart, cleanUp],
        [
            renameColumn, columnType,
            submenu(
                tr("Show"),
                [[selectColumn, pinColumn, hideColumn, chooseColumns, group], displaying]),
            submenu(tr("Add, Move or Delete"), [header, changingColumns, [lookUp]]),
        ],
    ]

    static let contextMenu = [
        [preview, showRecords] + takingChanges, clipboard, cells, rows,
        [filterByValue, showRecord],
    ]

    /// Every action, in the order of the command search.
    static let all: [WindowAction] = [
        [find, replace, filter, summary, filterByValue, goToRow, chooseColumns],
        [sortAscending, sortDescending, group], sorting, [undo, redo], clipboard, cells, [addRow],
        rows, movingRows,
        [selectColumn, pinColumn, hideColumn], layout, displaying, [columnType], header,
        [renameColumn], changingColumns,
        ViewMode.allCases.map { show($0) },
        [wrapRows, groupTiles, preview, togglePane, toggleSidePane, sideBySide, showRecord],
        records, sections,
        [pivot, chart, sectionTotals, showRecords, cleanUp], charting,
        cleaning(CleaningAction.allCases), inspecting,
        [deleteWhere, lookUp, append, compute, categorize, joinTables], reshaping,
        [toggleColumns, toggleRules, nameView], failures, [toggleSteps, saveRecipe],
        runningElsewhere, combinedFiles, sql, comparing,
        [nextChange, previousChange], takingChanges, zooming,
        [writeOrder, resetView, format, showLayout],
        [newTable, open, openFolder, connect, unlock, save], saving, [export], reporting,
        [newWindow, reload], switching, [findCommand], help, closing,
    ].flatMap { $0 }
}
