import Translation

extension TabModel {
    /// Closes the tab once nothing would be lost with it, and then calls `action`. The edits are asked
    /// about only if no other tab shows them.
    package func close(then action: @escaping () -> Void = {}) {
        if let busy = pivotTabs.first(where: \.exporter.isWriting) {
            return busy.exporter.confirmLeaving { [weak self] in self?.close(then: action) }
        }
        if unfinishedWork != nil { present() }
        exporter.confirmLeaving { [weak self] in
            guard let document = self?.session?.document else {
                return self?.dismiss(then: action) ?? ()
            }
            document.settle { [weak self] in
                guard document.sessions.count == 1 else { return self?.dismiss(then: action) ?? () }
                self?.confirmLeavingEdits { [weak self] in
                    // A tab that was opened on the document meanwhile keeps the edits.
                    if document.sessions.count == 1 { document.discardJournals() }
                    self?.dismiss(then: action)
                }
            }
        }
    }

    func didClose() {
        opening = nil
        subject.model?.close()
        show(.blank)
    }

    /// Calls `action` once the document's edits are saved, or the user has let them go. It is not called if
    /// the user cancels or the save fails.
    func confirmLeavingEdits(then action: @escaping () -> Void) {
        guard let document = session?.document else { return action() }
        document.settle { [weak self] in
            guard let self else { return }
            guard document.hasUnsavedChanges else { return action() }
            let save = Question.Choice(tr("_Save")) { [weak self] in
                if let self { document.saver.save(from: self, then: action) }
            }
            ask(
                Question(
                    title: tr("Save the Changes to “%s”?", document.version.location.title),
                    detail: tr("Changes that are not saved will be lost."),
                    choices: [
                        Question.Choice(tr("_Discard"), isDestructive: true, perform: action), save,
                    ]))
        }
    }

    private func dismiss(then action: @escaping () -> Void) {
        // Closing a pivot's own tab takes it out of its source's view, which removes the tab.
        guard let pivot, let source = pivot.source?.session else {
            return leaveWindow(then: action)
        }
        source.change { $0.pivots.removeAll { $0.id == pivot.id } }
        action()
    }
}
