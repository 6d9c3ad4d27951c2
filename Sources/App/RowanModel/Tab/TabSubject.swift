import RowanExecution
import Translation

/// What a tab is for.
@MainActor
enum TabSubject {
    /// A file or a server, or nothing yet. Only this view is remembered, since the others are not how the user looks at the file.
    case file
    /// Some rows of a table, or a copy of something. The tab is an ordinary one again once it shows another table.
    case excerpt(title: String, table: String?)
    case pivot(PivotModel)
    case sql(SQLModel)
    case comparison(ComparisonModel)

    var model: (any DerivedModel)? {
        switch self {
        case .file, .excerpt: nil
        case .pivot(let model): model
        case .sql(let model): model
        case .comparison(let model): model
        }
    }

    /// Nil for a file, whose tab goes by its name.
    var title: String? { if case .excerpt(let title, _) = self { title } else { model?.title } }
}

/// Keeps a tab showing a table that is worked out from others. Each result is a table of its own, shown in a new session.
@MainActor
protocol DerivedModel: AnyObject {
    var title: String { get }
    var isWaiting: Bool { get }
    /// The tabs whose tables it reads.
    var inputTabs: [TabModel] { get }

    /// Call it whenever any table may have changed.
    func update()
    func stop()
    func close()
}

extension TabModel {
    /// Whether what it shows has to be up to date: it is on show, or a tab that is on show is worked out from it.
    var isWanted: Bool {
        workspace.windows.flatMap { [$0.selected, $0.companion] }.contains {
            $0?.depends(on: self) == true
        }
    }

    /// Whether it is that tab, or is worked out from it in any number of steps.
    func depends(on other: TabModel) -> Bool {
        var found = [self]
        var next = 0
        while next < found.count {
            found +=
                found[next].subject.model?.inputTabs.filter { input in
                    !found.contains { $0 === input }
                } ?? []
            next += 1
        }
        return found.contains { $0 === other }
    }

    /// Follows the files of some inputs, and says which of them can no longer be followed.
    func watch(_ inputs: [TableInput]) {
        for input in inputs { input.watch() }
        guard let frozen = inputs.first(where: \.isFrozen) else {
            return notices.withdraw(.following)
        }
        let text = tr(
            "“%s” has been closed, so this shows it as it last was.", frozen.title.excerpt)
        if notices[.following]?.text != text { notices.post(.following, text, as: .warning) }
    }

    /// Shows a table that has been worked out, as far as it can in the view that an earlier one had.
    func show(
        derived source: TableSource, readOnlyBecause reason: String, in view: RememberedView,
        takesFocus: Bool
    ) {
        let document = OpenDocument(source, in: workspace, readOnlyBecause: reason)
        show(document.table(for: source), of: document, in: view, takesFocus: takesFocus)
    }
}
