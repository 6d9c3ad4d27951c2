import Translation

extension ScreenAction {
    static let finding = [
        ScreenAction(name: "find", title: tr("_Find…"), key: "<Control>f") {
            $0.querying.openSearch()
        },
        ScreenAction(
            name: "replace", title: tr("Find and _Replace…"), key: "<Control>h",
            applies: can(.setCells)
        ) { $0.querying.openSearch(replacing: true) },
        ScreenAction(name: "filter", title: tr("F_ilter…"), key: "<Control><Shift>f") {
            $0.querying.openFilter()
        },
        ScreenAction(name: "summary", title: tr("Column S_ummary…"), key: "F8") {
            $0.querying.openSummary()
        },
    ]

    static let sorting = [
        ScreenAction(name: "sort", title: tr("_Sort by This Column"), key: "F7") {
            $0.querying.cycleSort(isExtending: false)
        },
        ScreenAction(name: "sort-also", title: tr("_Then by This Column"), key: "<Shift>F7") {
            $0.querying.cycleSort(isExtending: true)
        },
        ScreenAction(
            name: "write-order", title: tr("_Write This Order into the File"),
            applies: can(.moveRows)
        ) { $0.querying.writeOrder() },
    ]

    static let exporting = [
        ScreenAction(name: "export", title: tr("E_xport…"), key: "<Control><Shift>e") {
            $0.exporter.ask()
        },
        ScreenAction(
            name: "copy-with-headers", title: tr("Copy with _Headers"), key: "<Control><Shift>c"
        ) { $0.exporter.copySelection(withHeader: true) },
    ]
}
