import Documents
import RowKitGtk
import RowanExport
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
        let all = ExportStyle.all
        let formats = DropDown(name: tr("Format"))
        var allowCopying: (Bool) -> Void = { _ in }
        formats.show(
            all.map(\.title), chosen: all.firstIndex { $0.identifier == chosen.style.identifier }
        ) {
            chosen.style = all[$0]
            allowCopying(all[$0].writer == nil)
        }
        let rows = DropDown(name: tr("Rows"))
        rows.show(
            [question.shownTitle, question.selectedTitle].compactMap { $0 },
            chosen: chosen.onlySelected ? 1 : 0
        ) {
            chosen.onlySelected = $0 == 1
        }
        let dialog = Dialog(
            tr("Export"), fields: [(tr("Format"), formats), (tr("Rows"), rows)],
            choices: [(tr("Cop_y"), "text-button"), (tr("_Export…"), "suggested-action")],
            over: window
        ) { index in
            guard let index else { return }
            chosen.toClipboard = index == 0
            answer(chosen)
        }
        allowCopying = { [weak dialog] in dialog?.setChoice(0, isEnabled: $0) }
        allowCopying(chosen.style.writer == nil)
    }
}
