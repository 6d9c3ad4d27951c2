import RowanModel
import Translation

extension WindowAction {
    static let comparing = [
        onScreen("compare", tr("Compare With Another Table…")) {
            $0.session.tab?.offshoots.compareWithAnother()
        }.only { $0.tab?.comparison == nil },
        onScreen("compare-commit", tr("Compare With the Last Git Commit")) {
            $0.session.tab?.offshoots.compareWithLastCommit()
        }.refused(because: tr("Only a file on disk has commits.")) {
            $0.tab.session?.document.isOnDisk == true
        },
    ]

    static let nextChange = inComparison("next-change", tr("Next Change"), key: "<Alt>n") {
        $0.step(1)
    }
    static let previousChange = inComparison(
        "previous-change", tr("Previous Change"), key: "<Alt>p"
    ) { $0.step(-1) }

    /// Into the old table, and into the new.
    static let takingChanges = [tr("Apply to Old"), tr("Revert in New")].enumerated().map {
        side, title in
        inComparison("take-change-\(side)", title, key: side == 0 ? "<Alt>comma" : "<Alt>period") {
            $0.takeSelection(intoSide: side)
        }
        .only { $0.tab?.comparison?.targets.contains { $0.side == side } == true }
    }

    private static func inComparison(
        _ name: String, _ title: String, key: String, perform: @escaping (ComparisonModel) -> Void
    ) -> WindowAction {
        onScreen(name, title, key: key) { $0.session.tab?.comparison.map(perform) }.only {
            $0.tab?.comparison != nil
        }
    }
}
