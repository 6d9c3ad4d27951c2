import RowanModel
import Translation

extension WindowAction {
    static let toggleColumns = toggling(
        .columns, "columns-pane", tr("Overview of the Columns"), key: "<Control>F9")
    static let toggleRules = toggling(.rules, "rules-pane", tr("Check Against Rules"))

    static let failures = [
        onScreen("next-failure", tr("Go to the Next Failure")) { $0.session.rules.step(by: 1) },
        onScreen("previous-failure", tr("Go to the Previous Failure")) {
            $0.session.rules.step(by: -1)
        },
    ].map { $0.only { $0.rules.hasFailures } }

    static let nameView = onScreen("name-view", tr("Name This View…")) {
        $0.session.views.askForName()
    }
}
