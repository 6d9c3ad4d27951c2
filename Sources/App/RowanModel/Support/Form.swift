/// Some controls after a label. A model lists them afresh whenever it has changed, and a window shows the list.
package struct FormLine {
    package let label: String
    package let controls: [FormControl]

    init(_ label: String, _ controls: [FormControl?]) {
        self.label = label
        self.controls = controls.compactMap { $0 }
    }
}

/// Each has a name, for screen readers.
@MainActor
package enum FormControl {
    /// Its titles are made as they are wanted, since there may be one for each of 100,000 columns.
    case dropDown(
        name: String, count: Int, title: @MainActor (Int) -> String, chosen: Int?,
        choose: @MainActor (Int) -> Void)
    /// `hint` is shown while it is empty.
    case text(name: String, value: String, hint: String = "", change: @MainActor (String) -> Void)
    /// Room for an expression. Enter confirms it, and Tab takes its completion if there is one.
    case code(
        name: String, value: String, change: @MainActor (String) -> Void,
        complete: (@MainActor () -> Void)?, confirm: @MainActor () -> Void)
    case checkBox(name: String, isOn: Bool, change: @MainActor (Bool) -> Void)
    case button(name: String, perform: @MainActor () -> Void)
    case list(
        name: String, count: Int, item: @MainActor (Int) -> FormItem,
        choose: @MainActor (Int) -> Void)

    static func choice(
        name: String, titles: [String], chosen: Int?, choose: @escaping @MainActor (Int) -> Void
    ) -> FormControl {
        .dropDown(
            name: name, count: titles.count, title: { titles[$0] }, chosen: chosen, choose: choose)
    }

    static func choice<Value: Equatable>(
        _ name: String, among options: [(title: String, value: Value)], chosen: Value,
        choose: @escaping @MainActor (Value) -> Void
    ) -> FormControl {
        .choice(
            name: name, titles: options.map(\.title),
            chosen: options.firstIndex { $0.value == chosen }
        ) { choose(options[$0].value) }
    }

    package var name: String {
        switch self {
        case .dropDown(let name, _, _, _, _), .text(let name, _, _, _), .code(let name, _, _, _, _),
            .checkBox(let name, _, _),
            .button(let name, _), .list(let name, _, _, _):
            name
        }
    }
}

/// One line of a list in a form.
package struct FormItem {
    package let title: String
    package var detail: String = ""
    package let isOn: Bool
    /// Whether it is one of several choices under the line above, and not a box to tick.
    package var isAlternative: Bool = false
}
