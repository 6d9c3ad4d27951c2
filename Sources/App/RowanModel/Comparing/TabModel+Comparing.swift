import Documents
import RowanCompare
import RowanFiles
import Translation

extension TabModel {
    /// Opens a comparison with the nearest other tab's table. The one further left is taken for the old.
    package func compareWithAnother() {
        guard let tabs = window?.tabs, let own = tabs.firstIndex(where: { $0 === self }) else {
            return
        }
        let others = tabs.indices.filter {
            tabs[$0].session != nil && tabs[$0].subject.title == nil
                && tabs[$0].session?.openTable !== session?.openTable
        }
        guard let other = others.min(by: { abs($0 - own) < abs($1 - own) }) else {
            return addComparison(old: nil, new: TableInput(in: self))?.askForFile(asSide: 0)
                ?? ()
        }
        addComparison(
            old: TableInput(in: tabs[min(own, other)]),
            new: TableInput(in: tabs[max(own, other)]))
    }

    package func compareWithLastCommit() {
        _ = session.map {
            addComparison(old: .lastCommit(of: $0, in: workspace), new: TableInput(in: self))
        }
    }

    /// Opens files that were dropped together, and if they are two offers to compare them.
    package func choose(dropped files: [FileLocation]) {
        for file in files { (window?.selected ?? self).choose(file) }
        guard files.count == 2 else { return }
        let compare = Notice.Action(tr("Compare")) { tab in
            // The file that was changed last is the new one.
            let sides = files.sorted {
                $0.status?.st_mtim.tv_sec ?? 0 < $1.status?.st_mtim.tv_sec ?? 0
            }.compactMap(tab.workspace.tab).map { TableInput(in: $0) }
            if sides.count == 2 { tab.addComparison(old: sides[0], new: sides[1]) }
        }
        window?.selected?.notices.post(
            .comparing, tr("Compare “%s” and “%s”?", files[0].title, files[1].title), as: .note,
            actions: [compare])
    }

    @discardableResult
    func addComparison(
        old: TableInput?, new: TableInput, options: Comparison.Options = Comparison.Options()
    ) -> ComparisonModel? {
        window?.addComparison(old: old, new: new, options: options).comparison
    }
}

extension WindowModel {
    func addComparison(old: TableInput?, new: TableInput, options: Comparison.Options)
        -> TabModel
    {
        addTab { tab in
            tab.subject = .comparison(
                ComparisonModel(old: old, new: new, options: options, in: tab))
            tab.show(.noResult)

        }
    }
}

extension Workspace {
    /// Opens a window with a tab for each of two tables that are open already, and their comparison.
    package func openComparison(
        of tables: FileVersions.Tables, files: [FileLocation], options: Comparison.Options
    ) {
        addWindow { window in
            let sides = zip(tables.sources, files).map { source, file in
                guard let source else { return TableInput(file.title, ref: nil, in: self) }
                let document = OpenDocument(source, in: self)
                return TableInput(
                    in: window.addTab {
                        $0.show(
                            document.table(for: source), of: document, in: ViewState(),
                            takesFocus: false)
                    })
            }
            _ = window.addComparison(old: sides[0], new: sides[1], options: options)
        }
    }
}
