import RowanExport
import RowanFiles

/// Puts questions to the user. Each call returns at once, and its answer comes later.
@MainActor
package protocol Prompter: AnyObject {
    /// The answer is the index of a choice, or nil if the user cancels.
    func ask(_ question: Question, answer: @escaping (Int?) -> Void)

    /// There is no answer if the user cancels.
    func ask(_ question: TextQuestion, answer: @escaping (String) -> Void)

    /// There is no answer if the user cancels.
    func ask(
        _ question: PasswordQuestion, answer: @escaping (_ password: String, _ isKept: Bool) -> Void
    )
    /// There is no answer if the user cancels.
    func ask(_ question: ExportQuestion, answer: @escaping (ExportQuestion.Answer) -> Void)

    /// The answer is the index of an item. There is none if the user cancels.
    func ask(_ question: ListQuestion, answer: @escaping (Int) -> Void)

    /// The answer is empty if the user cancels.
    func ask(_ question: FileQuestion, answer: @escaping ([FileLocation]) -> Void)
}

package struct Question {
    package struct Choice {
        package let title: String
        package let isDestructive: Bool
        let perform: () -> Void

        init(_ title: String, isDestructive: Bool = false, perform: @escaping () -> Void) {
            self.title = title
            self.isDestructive = isDestructive
            self.perform = perform
        }
    }

    package let title: String
    package let detail: String
    package let choices: [Choice]
    /// The index of the choice that Enter takes. Without one, that is the last.
    package var defaultChoice: Int?
}

package struct ListQuestion {
    package struct Item {
        package let text: String
        /// What is shown dimly beside the text.
        package let detail: String
    }

    package let title: String
    /// The first is selected.
    package let items: [Item]
    package let button: String
}

package struct TextQuestion {
    package let title: String
    package let label: String
    package var text: String = ""
    package let button: String
    /// What is shown under the field.
    package var hint: String?
}

package struct PasswordQuestion {
    package let title: String
    package let detail: String
}

package struct FileQuestion {
    package enum Purpose: Equatable {
        /// The user may choose several, and each of them must be used.
        case open, openFolder
        case openOne
        case save(name: String, title: String)
    }

    package let purpose: Purpose
    /// The folder to start in.
    package let folder: FileLocation?
}

package struct ExportQuestion {
    package struct Answer {
        package var style: ExportStyle
        package var onlySelected: Bool
        package var toClipboard: Bool = false
    }

    /// What stands for all the rows that are shown.
    package let shownTitle: String
    /// What stands for the selected rows, if there are any.
    package let selectedTitle: String?
    package let suggestion: Answer
}
