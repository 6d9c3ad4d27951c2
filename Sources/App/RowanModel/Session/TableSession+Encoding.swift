import Documents
import Translation

extension TableSession {
    /// Shows words of a file whose encoding is a guess in each common encoding that can read them, and reads the file
    /// again in the one that the user chooses. The guess comes first.
    func askForEncoding() {
        guard let guess = openTable.source.encodingGuess else { return }
        let choices = EncodingChoice.all(for: [guess])
        let items = choices.map { ListQuestion.Item(text: $0.words, detail: $0.title) }
        let question = ListQuestion(
            title: tr("Which Spelling Is Right?"), items: items, button: tr("_Use"))
        tab?.host?.ask(question) { [weak self] index in
            guard let self else { return }
            var options = openTable.source.options
            options.encoding = choices[index].name
            tab?.reopen(with: options)
        }
    }
}
