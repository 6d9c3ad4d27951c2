import GtkToolkit
import RowKitGtk
import RowanFiles
import RowanModel
import Translation

/// Answers the model's questions with dialogs, and lends it the desktop.
extension WindowController: WindowHost {
    package var interaction: Interaction {
        window.isPointerHeld
            ? .drag : window.isBehindDialog ? .dialog : window.isUnderGrab ? .popover : .none
    }

    package func present() { window.present() }

    package func dismiss(then action: @escaping () -> Void) {
        // The request to close may still be on its way through GTK.
        Task { [window] in
            window.destroy()
            action()
        }
    }

    package func copyToClipboard(_ clipping: Clipping) {
        Clipboard.set(clipping.text, html: clipping.html, note: clipping.note)
    }

    package func readClipboard(_ receive: @escaping (Clipping?) -> Void) {
        Clipboard.read { content in
            guard case .text(let text, let note) = content else { return receive(nil) }
            receive(Clipping(pasted: text, note: note as? Clipping.Note))
        }
    }

    package func show(_ merge: MergeModel) {
        let shown = MergeWindow(merge, over: window, in: application)
        mergeWindow = shown
        shown.present()
    }

    package func show(_ layout: LayoutModel) {
        let shown = LayoutWindow(layout, over: window, in: application)
        layoutWindow = shown
        shown.present()
    }

    package func showFormatSettings() { current?.statusBar.format.button.open() }

    package func ask(_ question: Question, answer: @escaping (Int?) -> Void) {
        let choices = question.choices.map {
            ($0.title, $0.isDestructive ? "destructive-action" : "suggested-action")
        }
        let dialog = Dialog(
            question.title, detail: question.detail, choices: choices, over: window,
            onAnswer: answer)
        question.defaultChoice.map(dialog.makeTheDefault)
    }

    package func ask(_ question: ListQuestion, answer: @escaping (Int) -> Void) {
        ListDialog.show(question, over: window, answer: answer)
    }

    package func ask(_ question: TextQuestion, answer: @escaping (String) -> Void) {
        let entry = TextField(question.text)
        entry.setAccessibleName(question.label)
        entry.activateDefaultOnEnter()
        Dialog(
            question.title,
            fields: [(question.label, entry)]
                + (question.hint.map { [(nil, Self.hint($0))] } ?? []),
            choices: [(question.button, "suggested-action")],
            over: window
        ) {
            if $0 != nil { answer(entry.text) }
        }
    }

    package func ask(_ question: PasswordQuestion, answer: @escaping (String, Bool) -> Void) {
        let entry = TextField()
        let keep = CheckBox(tr("Keep it in the keyring"))
        entry.setAccessibleName(tr("Password"))
        entry.hideText()
        entry.activateDefaultOnEnter()
        Dialog(
            question.title,
            fields: [(tr("Password"), entry), (nil, keep), (nil, Self.hint(question.detail))],
            choices: [(tr("_Log In"), "suggested-action")], over: window
        ) {
            if $0 != nil { answer(entry.text, keep.isOn) }
        }
    }

    private static func hint(_ text: String) -> Widget {
        let label = Label(text, fitting: .wrapped)
        label.alignTextToStart()
        label.addStyleClass("dim-label")
        return label
    }

    package func ask(_ question: ExportQuestion, answer: @escaping (ExportQuestion.Answer) -> Void)
    {
        ExportDialog.show(question, over: window, answer: answer)
    }

    package func ask(_ question: FileQuestion, answer: @escaping ([FileLocation]) -> Void) {
        guard chooser == nil else { return }
        let purpose: FileChooser.Purpose =
            switch question.purpose {
            case .open: .openSeveral
            case .openOne: .openOne
            case .openFolder: .openFolders
            case .save(let name, let title): .save(name: name, title: title)
            }
        chooser = FileChooser(purpose, over: window, folder: question.folder?.resolved?.systemPath)
        { [weak self] paths in
            self?.chooser = nil
            answer(paths.map { FileLocation(cString: $0) })
        }
    }
}
