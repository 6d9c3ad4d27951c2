import CGtkBridge
import RowKit
import Translation

/// A modal message or form with buttons. Showing it returns at once, and it destroys itself when it is answered.
@MainActor
public final class Dialog: Widget {
    /// `style` is a class of the theme, such as "destructive-action".
    package typealias Choice = (title: String, style: String)

    /// Whether the form's button can be pressed. The default is true.
    public var canConfirm: Bool = true {
        didSet { setChoice(0, isEnabled: canConfirm) }
    }

    /// Shows a form over the window that holds a widget.
    /// - Parameters:
    ///   - title: What the form is for.
    ///   - fields: The widgets, each after its label. A label may be empty.
    ///   - button: What confirming is called, such as “Add”. Enter in a text field presses it too.
    ///   - widget: Any widget of that window.
    ///   - onConfirm: Called while the fields can still be read.
    ///   - onCancel: Called for Cancel and Escape.
    @discardableResult
    public convenience init(
        _ title: String, fields: KeyValuePairs<String, Widget>, button: String, over widget: Widget,
        onConfirm: @escaping () -> Void, onCancel: @escaping () -> Void = {}
    ) {
        for (label, field) in fields {
            (field as? TextField)?.activateDefaultOnEnter()
            if !label.isEmpty { field.setAccessibleName(label) }
        }
        self.init(
            title, fields: fields.map { ($0.isEmpty ? nil : $0, $1) },
            choices: [
                (widget.isHeadless ? button : button.replacing("_", with: "__"), "suggested-action")
            ], over: widget
        ) {
            $0 == nil ? onCancel() : onConfirm()
        }
    }

    /// Enter takes the last choice. `onAnswer` gets the index of the choice, or nil for Cancel and Escape.
    @discardableResult
    package init(
        _ title: String, detail: String = "", choices: [Choice], offersCancel: Bool = true,
        over widget: Widget, onAnswer: @escaping (Int?) -> Void
    ) {
        super.init(bridge_message_dialog_new(widget.enclosingWindow, title, detail))
        show(choices, offersCancel: offersCancel, onAnswer: onAnswer)
    }

    /// A form, with its buttons in the header bar. A field with no label brings its own.
    @discardableResult
    package init(
        _ title: String, fields: [(label: String?, field: Widget)], choices: [Choice],
        over widget: Widget, onAnswer: @escaping (Int?) -> Void
    ) {
        super.init { bridge_form_dialog_new(widget.enclosingWindow, title) }
        if let window = widget.standIn?.topmost {
            showHeadless(
                title, fields: fields.map(\.field), choices: choices, in: window, onAnswer: onAnswer
            )
            return
        }
        let grid = Grid(rowSpacing: 10, columnSpacing: 14)
        grid.setMargins(x: 18, y: 18)
        grid.setMinimumSize(width: 440)
        for (row, (text, field)) in fields.enumerated() {
            gtk_widget_set_hexpand(field.native, 1)
            grid.add(field, row: row, columns: 1...1)
            guard let label = text.map({ Label($0) }) else { continue }
            label.align(horizontally: .end)
            gtk_label_set_mnemonic_widget(label.object.pointer(), field.native)
            grid.add(label, row: row, columns: 0...0)
        }
        let area = UnsafeMutableRawPointer(gtk_dialog_get_content_area(object.pointer()))
        gtk_container_add(area?.assumingMemoryBound(to: GtkContainer.self), grid.native)
        show(choices, offersCancel: true, onAnswer: onAnswer)
        if let entry = fields.first?.field as? TextField {
            entry.focus()
        } else {
            focusButton(Int32(choices.count - 1))
        }
    }

    package func setChoice(_ index: Int, isEnabled: Bool) {
        guard !isDestroyed else { return }
        if let standIn {
            standIn.prompt?.actions[index].isEnabled = isEnabled
            return
        }
        gtk_dialog_set_response_sensitive(object.pointer(), Int32(index), isEnabled ? 1 : 0)
    }

    /// Answers as a click on a choice's button would.
    package func choose(_ index: Int) { gtk_dialog_response(object.pointer(), Int32(index)) }

    /// Has Enter take another choice than the last.
    package func makeTheDefault(_ index: Int) {
        gtk_dialog_set_default_response(object.pointer(), Int32(index))
        focusButton(Int32(index))
    }

    func makeCancelTheDefault() {
        gtk_dialog_set_default_response(object.pointer(), GTK_RESPONSE_CANCEL.rawValue)
        focusButton(GTK_RESPONSE_CANCEL.rawValue)
    }

    private func showHeadless(
        _ title: String, fields: [Widget], choices: [Choice], in window: StandIn,
        onAnswer: @escaping (Int?) -> Void
    ) {
        var answer: Int?
        let end = { [weak self] in
            onAnswer(answer)
            self?.destroy()
        }
        let actions = choices.enumerated().map { index, choice in
            RowAction(choice.title) { answer = index }
        }
        standIn?.prompt = StandIn.Prompt(title: title, actions: actions, onDismiss: end)
        for field in fields { standIn?.add(field) }
        window.present(self) { [weak window] in window?.answer(with: nil) }
        addShortcut("Return") { [weak window] in
            if let action = window?.asker?.prompt?.actions.last, action.isEnabled {
                window?.answer(with: action)
            }
        }
        (fields.first ?? self).focus()
    }

    private func focusButton(_ response: Int32) {
        gtk_widget_grab_focus(gtk_dialog_get_widget_for_response(object.pointer(), response))
    }

    private func show(_ choices: [Choice], offersCancel: Bool, onAnswer: @escaping (Int?) -> Void) {
        if offersCancel {
            gtk_dialog_add_button(object.pointer(), tr("_Cancel"), GTK_RESPONSE_CANCEL.rawValue)
        }
        // A header bar is filled from its end, where the last choice belongs.
        let numbered = Array(zip(choices, Int32(0)...))
        for (choice, response) in gtk_dialog_get_header_bar(object.pointer()) == nil
            ? numbered : numbered.reversed()
        {
            let button = gtk_dialog_add_button(object.pointer(), choice.title, response)
            gtk_style_context_add_class(gtk_widget_get_style_context(button), choice.style)
        }
        gtk_dialog_set_default_response(object.pointer(), Int32(choices.count - 1))
        signals.onInteger("response") { [unowned self] response in
            isVisible = false
            onAnswer(response >= 0 ? Int(response) : nil)
            destroy()
        }
        isVisible = true
    }
}
