import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The one pane beside a tab's rows, with a button for each thing that it can show. A command's choices cover it until they are done with.
@MainActor
final class SidePaneView: Box {
    private(set) var pivotPanel: PivotPanel?
    private(set) var comparisonPanel: ComparisonPanel?
    private(set) var stepsPane: StepsPane?
    private(set) var proposal: ProposalPane?

    private let model: TabModel
    private let dispatcher: ActionDispatcher
    private let buttons = SidePane.allCases.map { (pane: $0, button: ToggleButton($0.title)) }
    private let usual = Box(.vertical)
    /// Those of the table on show: its record, its columns and its rules.
    private weak var tablePanes: Widget?

    init(model: TabModel, dispatcher: ActionDispatcher) {
        self.model = model
        self.dispatcher = dispatcher
        super.init(.vertical)
        let switcher = Box(.horizontal)
        switcher.addStyleClass("linked")
        switcher.setMargins(x: 6, y: 6)
        for (pane, button) in buttons {
            button.applyStyle("button { padding: 1px 4px; }")
            button.onClick = { [weak self] in
                self?.model.panes.show(pane)
                self?.update()
            }
            switcher.add(button, expands: true)
        }
        usual.add(switcher)
        add(usual, expands: true)
        setMinimumSize(width: 250)
        keepNarrow()
        isVisible = false
    }

    /// The panes that can take the keyboard. The record, the columns and the rules are not among them, since their table lists those.
    var parts: [Box?] { [proposal, stepsPane, pivotPanel, comparisonPanel] }

    func take(_ panes: Widget) {
        tablePanes = panes
        usual.add(panes, expands: true)
    }

    func show(_ next: ProposalModel?) {
        if let old = proposal {
            old.isVisible = false
            // One of its buttons may be in the middle of a click.
            Task { old.destroy() }
        }
        proposal = next.map(ProposalPane.init)
        proposal.map { add($0, expands: true) }
        update()
    }

    func update() {
        let shown = model.panes.shown
        let offered = model.panes.offered
        func added<Pane: Widget>(_ pane: Pane) -> Pane {
            usual.add(pane, expands: true)
            return pane
        }
        pivotPanel =
            pivotPanel ?? model.pivot.map { added(PivotPanel(model: $0, dispatcher: dispatcher)) }
        comparisonPanel =
            comparisonPanel ?? model.comparison.map { added(ComparisonPanel(model: $0)) }
        if shown == .steps {
            stepsPane = stepsPane ?? added(StepsPane(model: model.steps, dispatcher: dispatcher))
        }
        for (pane, button) in buttons {
            button.isVisible = offered.contains(pane)
            button.isOn = pane == shown
        }
        pivotPanel?.isVisible = shown == .choices
        comparisonPanel?.isVisible = shown == .choices
        stepsPane?.isVisible = shown == .steps
        tablePanes?.isVisible = shown != .choices && shown != .steps
        usual.isVisible = proposal == nil
        isVisible = shown != nil || proposal != nil
    }
}
