import QueryEngine
import RowKitGtk
import RowanModel
import Translation

/// Asks for an export's format and rows, and whether it goes to the clipboard or to a file.
@MainActor
enum ExportDialog {
    static func show(
        _ question: ExportQuestion, over window: Window,
        answer: @escaping (ExportQuestion.Answer) -> Void
    ) {
        var chosen = question.suggestion
        let protection = ToggleButton(checkBox: tr("Protect Formulas"))
        protection.setTooltip(
            tr(
                "Cells that start with = + - or @ get an apostrophe, so that a spreadsheet keeps them as text"
            ))
        protection.isOn = chosen.style.protectsFormulas
        protection.isEnabled = !chosen.style.format.isTyped

        let all = ExportFormat.allCases
        let formats = DropDown(name: tr("Format"))
        formats.show(all.map(\.title), chosen: all.firstIndex(of: chosen.style.format)) {
            chosen.style.format = all[$0]
            protection.isEnabled = !all[$0].isTyped
        }
        let rows = DropDown(name: tr("Rows"))
        rows.show(
            [question.shownTitle, question.selectedTitle].compactMap { $0 },
            chosen: chosen.onlySelected ? 1 : 0
        ) {
            chosen.onlySelected = $0 == 1
        }
        Dialog(
            tr("Export"), fields: [(tr("Format"), formats), (tr("Rows"), rows), (nil, protection)],
            choices: [(tr("Cop_y"), "text-button"), (tr("_Export…"), "suggested-action")],
            over: window
        ) { index in
            guard let index else { return }
            chosen.style.protectsFormulas = protection.isOn
            chosen.toClipboard = index == 0
            answer(chosen)
        }
    }
}
