import Documents
import FileSupport
import Translation

extension TableSession {
    /// Shows a word of a file whose encoding is a guess in each common encoding that can read it, and reads the file
    /// again in the one that the user chooses. The guess comes first.
    func askForEncoding() {
        guard let guess = openTable.source.encodingGuess else { return }
        let common = FormatSetting.encodings.filter { !$0.value.hasPrefix("UTF-16") }
        let current = (
            key: common.first { $0.value == guess.name }?.key ?? guess.name, value: guess.name
        )
        var names: [String] = []
        var items: [ListQuestion.Item] = []
        for (title, name) in [current] + common.filter({ $0.value != guess.name }) {
            guard let word = guess.word(in: name), name == guess.name || word.isReadable else {
                continue
            }
            names.append(name)
            items.append(ListQuestion.Item(text: word.escapingControls, detail: title))
        }
        let question = ListQuestion(
            title: tr("Which Spelling Is Right?"), items: items, button: tr("_Use"))
        tab?.host?.ask(question) { [weak self, names] index in
            guard let self else { return }
            var options = openTable.source.options
            options.encoding = names[index]
            tab?.reopen(with: options)
        }
    }
}

extension String {
    /// Whether it has no trace of bytes that its encoding has no character for.
    fileprivate var isReadable: Bool {
        !unicodeScalars.contains {
            $0 == "\u{FFFD}" || [.control, .privateUse].contains($0.properties.generalCategory)
        }
    }
}
