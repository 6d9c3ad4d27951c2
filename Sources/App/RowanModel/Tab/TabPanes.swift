import Translation

/// What the one pane beside a table can show.
package enum SidePane: CaseIterable, Sendable {
    /// How a pivot or a comparison is made.
    case choices
    case record, columns, rules, steps

    package var title: String {
        switch self {
        case .choices: tr("Choices")
        case .record: tr("Record")
        case .columns: tr("Columns")
        case .rules: tr("Rules")
        case .steps: tr("Steps")
        }
    }
}

/// Chooses what a tab's side pane shows.
@MainActor
package struct TabPanes {
    let tab: TabModel

    package var offered: [SidePane] {
        SidePane.allCases.filter {
            switch $0 {
            case .choices: tab.pivot != nil || tab.comparison != nil
            case .record, .columns: tab.session != nil
            case .rules, .steps: tab.session != nil && tab.steps.isAvailable
            }
        }
    }

    /// Nil if the pane is closed.
    package var shown: SidePane? {
        if let session = tab.session {
            if tab.steps.isShown { return .steps }
            if let pane = session.state.sidePane { return pane }
            if session.showsPane { return .record }
        }
        return offered.first == .choices && (!tab.hidesChoices || tab.session == nil)
            ? .choices : nil
    }

    package func show(_ pane: SidePane?) {
        tab.hidesChoices = pane == nil
        tab.lastPane = pane ?? shown
        tab.steps.isShown = pane == .steps
        tab.session?.change {
            $0.sidePane = pane == .columns || pane == .rules ? pane : nil
            $0.showsPane = pane == .record
        }
        tab.changed.send()
    }

    package func toggle(_ pane: SidePane) { show(shown == pane ? nil : pane) }

    /// Closes the pane, or opens it as it last was.
    package func toggle() {
        show(shown == nil ? offered.first { $0 == tab.lastPane } ?? offered.first : nil)
    }
}
