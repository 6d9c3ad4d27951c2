import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The row of what people come to do with a table, in the order in which they do it. Each has a short menu, or is one command.
@MainActor
final class TaskBar: Box {
    private let buttons = Box(.horizontal)

    init(dispatcher: ActionDispatcher) {
        super.init(.vertical)
        let tasks:
            [(title: String, icon: String, colour: String, hint: String, menu: [[WindowAction]])] =
                [
                    (
                        tr("View"), "view", "#3584E4",
                        tr("Show the Rows as a List, in Sections or Side by Side"),
                        WindowAction.viewMenu
                    ),
                    (
                        tr("Filter"), "filter", "#3584E4", tr("Filter by a Column (Ctrl+Shift+F)"),
                        [[.filter]]
                    ),
                    (
                        tr("Clean"), "clean", "#26A269",
                        tr("Tidy Cells, Remove Rows and Compute Columns"), WindowAction.cleanMenu
                    ),
                    (
                        tr("Combine"), "combine", "#26A269",
                        tr("Look Up, Join, Append and Reshape"), WindowAction.combineMenu
                    ),
                    (
                        tr("Total"), "total", "#E66100", tr("Pivots, Summaries and SQL"),
                        WindowAction.totalMenu
                    ),
                    (tr("Chart"), "chart", "#E66100", tr("Chart a Column (Ctrl+G)"), [[.chart]]),
                    (
                        tr("Check"), "check", "#A347BA",
                        tr("Find Gaps, Oddities and Rows That Break Rules"), WindowAction.checkMenu
                    ),
                    (
                        tr("Compare"), "compare", "#A347BA",
                        tr("See What Has Changed Between Two Tables"), WindowAction.compareMenu
                    ),
                    (
                        tr("Send"), "send", "#E0434B",
                        tr("Print, Export, or Keep the Job as a Recipe"), WindowAction.sendMenu
                    ),
                ]
        for task in tasks {
            let button =
                task.menu.joined().count == 1
                ? Button(task.title) { dispatcher.perform(task.menu[0][0]) }
                : Button(task.title, menu: { dispatcher.menu(task.menu) })
            button.addIcon("\(Product.identifier)-\(task.icon)-symbolic", colour: task.colour)
            button.addStyleClass("flat")
            button.applyStyle("button { padding: 2px 7px; margin: 3px 0; }")
            button.setTooltip(task.hint)
            buttons.add(button)
        }
        buttons.setMargins(x: 4, y: 0)
        // A language with longer words must not widen the window.
        add(ScrolledFrame(.horizontal, buttons))
        applyStyle("box { border-bottom: 1px solid @borders; }")
        isVisible = false
    }

    func update(for tab: TabModel) {
        // With several tabs it stays, or they would jump under the pointer.
        if case .welcome = tab.content, tab.window?.tabs.count == 1 {
            isVisible = false
        } else {
            isVisible = true
        }
        buttons.isEnabled = tab.session != nil
    }
}
