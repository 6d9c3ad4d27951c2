import Translation

/// Closes a tab, or leaves its table, once nothing would be lost.
@MainActor
package struct TabCloser {
    let tab: TabModel

    /// Closes the tab once nothing would be lost with it, and then calls `action`. The edits are asked
    /// about only if no other tab shows them.
    package func close(then action: @escaping () -> Void = {}) {
        if let busy = tab.offshoots.pivotTabs.first(where: \.exporter.isWriting) {
            return busy.exporter.confirmLeaving { [weak tab] in tab?.closer.close(then: action) }
        }
        if tab.details.unfinishedWork != nil { tab.present() }
        if let sql = tab.sql, sql.hasUnkeptText {
            return tab.closer.confirmLeaving(sql) { [weak tab] in tab?.closer.close(then: action) }
        }
        tab.exporter.confirmLeaving { [weak tab] in
            guard let document = tab?.session?.document else {
                return tab?.closer.dismiss(then: action) ?? ()
            }
            document.settle { [weak tab] in
                guard document.sessions.count == 1 else {
                    return tab?.closer.dismiss(then: action) ?? ()
                }
                tab?.closer.confirmLeavingEdits { [weak tab] in
                    // A tab that was opened on the document meanwhile keeps the edits.
                    if document.sessions.count == 1 { document.discardJournals() }
                    tab?.closer.dismiss(then: action)
                }
            }
        }
    }

    func didClose() {
        tab.opener.opening = nil
        tab.subject.model?.close()
        tab.show(.blank)
    }

    /// Calls `action` once the document's edits are saved, or the user has let them go. It is not called if
    /// the user cancels or the save fails.
    func confirmLeavingEdits(then action: @escaping () -> Void) {
        guard let document = tab.session?.document else { return action() }
        document.settle { [weak tab] in
            guard let tab else { return }
            guard !document.isWorkingCopy else { return tab.recipes.confirmLeaving(then: action) }
            guard document.hasUnsavedChanges else { return action() }
            let save = Question.Choice(tr("_Save")) { [weak tab] in
                if let tab { document.saver.save(from: tab, then: action) }
            }
            tab.ask(
                Question(
                    title: tr("Save the Changes to “%s”?", document.version.location.title),
                    detail: tr("Changes that are not saved will be lost."),
                    choices: [
                        Question.Choice(tr("_Discard"), isDestructive: true, perform: action), save,
                    ]))
        }
    }

    /// Calls `action` once a query is in a recipe, or the user has let it go.
    private func confirmLeaving(_ sql: SQLModel, then action: @escaping () -> Void) {
        let discard = Question.Choice(tr("_Discard"), isDestructive: true) { [weak sql] in
            sql?.keptText = sql?.text
            action()
        }
        let save = sql.inputTabs.first(where: \.recipes.canSave).map { source in
            Question.Choice(tr("_Save Recipe…")) { [weak source] in
                source?.recipes.save(then: action)
            }
        }
        tab.ask(
            Question(
                title: tr("Close This Query?"),
                detail: tr(
                    "It comes back only if it is saved in a recipe, with the table that it reads."),
                choices: [discard] + (save.map { [$0] } ?? [])))
    }

    private func dismiss(then action: @escaping () -> Void) {
        // Closing a pivot's own tab takes it out of its source's view, which removes the tab.
        guard let pivot = tab.pivot, let source = pivot.source?.session else {
            return tab.offshoots.leaveWindow(then: action)
        }
        source.change { $0.pivots.removeAll { $0.id == pivot.id } }
        action()
    }
}
