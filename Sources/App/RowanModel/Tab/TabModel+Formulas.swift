import RowanExport
import RowanFiles
import Translation

extension TabModel {
    /// Asks whether formulas go out as text or as they are. Behind another dialog, it asks in a notice.
    func askAbout(
        _ found: FormulaFound, as id: Notice.ID, then: @escaping (FormulaHandling) -> Void
    ) {
        let choices = [
            Question.Choice(tr("_Protect Them"), isDestructive: false) { then(.protect) },
            Question.Choice(tr("_Leave Them"), isDestructive: true) { then(.keep) },
        ]
        let detail = tr(
            "A spreadsheet would run cells such as “%s” as formulas. To protect them, Rowan puts an apostrophe before each, which other programs will see too.",
            found.example.escapingControls)
        guard isAsking else {
            return ask(
                Question(
                    title: tr("Some Cells Look Like Formulas"), detail: detail, choices: choices,
                    defaultChoice: 0))
        }
        let actions = choices.map { choice in
            Notice.Action(choice.title.replacing("_", with: "")) { _ in choice.perform() }
        }
        notices.post(id, detail, as: .warning, actions: actions)
    }
}
