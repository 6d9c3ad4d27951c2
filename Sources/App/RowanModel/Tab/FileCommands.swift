import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// What the user can do with a table that is made of several files.
@MainActor
package struct FileCommands {
    let tab: TabModel

    package var isAvailable: Bool { combined != nil }

    private var origin: TableSource? { tab.session?.openTable.origin }
    private var combined: (any FileCombining)? {
        origin?.reader.capability((any FileCombining).self)
    }

    /// What mends an error, if that is about one of the files.
    static func actions(for error: any Error) -> [Notice.Action] {
        guard case .unreadableFile(let path, _) = error as? DataError else { return [] }
        return [
            Notice.Action(tr("Leave It Out")) { $0.files.reopen { $0.files.leftOut.append(path) } }
        ]
    }

    /// Opens files as one table of the folder that has them all.
    func openAsOne(_ files: [FileLocation]) {
        let places = files.map { ($0.folder.resolved ?? $0.folder).appending($0.name) }
        let ancestors = sequence(first: places[0].folder) { $0.folder == $0 ? nil : $0.folder }
        guard
            let folder = ancestors.first(where: { folder in
                places.allSatisfy { $0.folder.path(from: folder) != nil }
            })
        else { return }
        var options = ReadOptions()
        options.files.paths = Set(
            places.map { ($0.folder.path(from: folder)?.nonEmpty.map { $0 + "/" } ?? "") + $0.name }
        )
        if tab.session == nil, tab.subject.model == nil {
            tab.opener.open(folder, options: options)
        } else {
            tab.window?.open(folder, options: options)
        }
    }

    /// Lists the files, and leaves the chosen one out or takes it back.
    package func askToLeaveOut() {
        guard let files = combined?.files, let leftOut = origin?.options.files.leftOut else {
            return
        }
        let items =
            leftOut.map { ListQuestion.Item(text: $0, detail: tr("left out")) }
            + files.map { .init(text: $0.path, detail: $0.rowCount.counting(.rows)) }
        tab.host?.ask(
            ListQuestion(
                title: tr("Files of This Table"), items: items,
                button: leftOut.isEmpty ? tr("_Leave Out") : tr("_Leave Out or Take Back"))
        ) { [weak tab] index in
            tab?.files.reopen { options in
                if index < leftOut.count {
                    options.files.leftOut.remove(at: index)
                } else {
                    options.files.leftOut.append(items[index].text)
                }
            }
        }
    }

    /// Asks for two columns that are one under different names, or for two that have been joined and are to be parted again.
    package func askToJoinColumns() {
        guard let partial = combined?.partialColumns.prefix(1000),
            let aliases = origin?.options.aliases
        else { return }
        let columns = partial.map {
            ListQuestion.Item(text: $0.name, detail: $0.fileCount.counting(.files))
        }
        let joined = aliases.map {
            ListQuestion.Item(
                text: tr("“%s” is “%s”", $0.other, $0.name), detail: tr("part them again"))
        }
        guard !columns.isEmpty || !joined.isEmpty else {
            return tab.notices.post(.files, tr("All the files have the same columns."), as: .note)
        }
        tab.host?.ask(
            ListQuestion(
                title: tr("Which Column Has Another Name?"), items: columns + joined,
                button: tr("_Choose"))
        ) { [weak tab] first in
            guard first < columns.count else {
                return tab?.files.reopen { $0.aliases.remove(at: first - columns.count) } ?? ()
            }
            let others = columns.indices.filter { $0 != first }.map { columns[$0] }
            guard !others.isEmpty else {
                return tab?.notices.post(
                    .files, tr("No other column is missing from any file."), as: .note) ?? ()
            }
            let question = ListQuestion(
                title: tr("What Is “%s” Also Called?", columns[first].text.shortened(to: 40)),
                items: others, button: tr("_Join"))
            tab?.host?.ask(question) {
                tab?.files.join([ColumnAlias(columns[first].text, other: others[$0].text)])
            }
        }
    }

    func join(_ aliases: [ColumnAlias]) { reopen { $0.aliases += aliases } }

    private func reopen(after change: (inout ReadOptions) -> Void) {
        guard var options = origin?.options else { return }
        change(&options)
        tab.opener.reopen(with: options)
    }
}
