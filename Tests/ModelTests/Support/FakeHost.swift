import RowanFiles
import Testing

@testable import RowanModel

/// A window with no widgets. It keeps each question until the test answers it.
@MainActor
final class FakeHost: WindowHost {
    var interaction = Interaction.none
    var clipping = Clipping(text: "")
    var clipboard: String {
        get { clipping.text }
        set { clipping = Clipping(text: newValue) }
    }
    private(set) var isDismissed = false
    var passwordQuestion: (asked: PasswordQuestion, answer: (String, Bool) -> Void)?
    private(set) var merge: MergeModel?
    var layout: LayoutModel?
    private(set) var question: (asked: Question, answer: (Int?) -> Void)?
    private(set) var textQuestion: (asked: TextQuestion, answer: (String) -> Void)?
    private(set) var listQuestion: (asked: ListQuestion, answer: (Int) -> Void)?
    private(set) var exportQuestion:
        (asked: ExportQuestion, answer: (ExportQuestion.Answer) -> Void)?
    private(set) var fileQuestion: (asked: FileQuestion, answer: ([FileLocation]) -> Void)?

    /// Nil cancels.
    func choose(_ title: String?) throws {
        let open = try #require(question)
        question = nil
        open.answer(
            try title.map { title in
                try #require(open.asked.choices.firstIndex { $0.title == title })
            })
    }

    func type(_ text: String) throws { try #require(textQuestion).answer(text) }

    func chooseFile(_ path: String) throws {
        try #require(fileQuestion).answer([FileLocation(path)])
    }

    func ask(_ question: Question, answer: @escaping (Int?) -> Void) {
        self.question = (question, answer)
    }

    func ask(_ question: TextQuestion, answer: @escaping (String) -> Void) {
        textQuestion = (question, answer)
    }

    func ask(_ question: ListQuestion, answer: @escaping (Int) -> Void) {
        listQuestion = (question, answer)
    }

    func ask(_ question: ExportQuestion, answer: @escaping (ExportQuestion.Answer) -> Void) {
        exportQuestion = (question, answer)
    }

    func ask(_ question: FileQuestion, answer: @escaping ([FileLocation]) -> Void) {
        fileQuestion = (question, answer)
    }

    func ask(_ question: PasswordQuestion, answer: @escaping (String, Bool) -> Void) {
        passwordQuestion = (question, answer)
    }

    func present() {}

    func dismiss(then action: @escaping () -> Void) {
        isDismissed = true
        action()
    }

    func copyToClipboard(_ clipping: Clipping) { self.clipping = clipping }

    func readClipboard(_ receive: @escaping (Clipping?) -> Void) { receive(clipping) }

    func showFormatSettings() {}

    func show(_ merge: MergeModel) { self.merge = merge }
    func show(_ layout: LayoutModel) { self.layout = layout }
}
