import RowanExecution
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// The choice of a second table: that of another tab with its unsaved edits, another in the same file, or a file, and how that is read.
/// Where the command can use them, several files are one choice.
@MainActor
final class OtherTable {
    private unowned let model: ProposalModel
    private let takesSeveralFiles: Bool
    private let didOpen: (any Table) -> Void
    private var offers: [(title: String, refs: [TableRef])] = []
    /// By their places among the offers, the tables that are followed as they are edited.
    private var inputs: [Int: TableInput] = [:]
    private var chosen: Int?
    /// The chosen tables, as the user has said to read them.
    private var refs: [TableRef] = []
    private lazy var opened = LiveResult<[TableRef.Opened]>(in: model.tasks)
    /// The chosen tables as they were first read, and the other encodings for those whose own is a guess.
    private var detected: [TableSource] = []
    private var encodings: [EncodingChoice] = []
    private var options = ReadOptions()
    private var showsFormat = false
    /// False while it is being made, when the model cannot ask it anything yet.
    private var isReady = false

    /// `didOpen` hears of each table that has other columns than the last, before the model does.
    init(
        model: ProposalModel, takesSeveralFiles: Bool = false, chosen earlier: [TableRef]? = nil,
        didOpen: @escaping (any Table) -> Void
    ) {
        self.model = model
        self.takesSeveralFiles = takesSeveralFiles
        self.didOpen = didOpen
        guard let tab = model.session.tab else { return }
        let inTabs = TableInput.all(in: tab.workspace, for: nil).filter {
            $0.tab?.pivot?.isCurrent != false
        }
        // A table that a step has made has no others beside it, but the file that it came from may have.
        let origin = model.session.openTable.origin.location
        let home =
            tab.knownTables.isEmpty
            ? tab.workspace.tabs.first { !$0.knownTables.isEmpty && $0.file == origin } ?? tab : tab
        let inFile = home.knownTables.map { TableInput(in: home, table: $0) }.filter { input in
            !inTabs.contains { $0.openTable === input.openTable }
        }
        let others = (inTabs + inFile).filter { $0.openTable !== model.session.openTable }
        if let earlier { offers = [(earlier.map(\.title).joined(separator: ", "), earlier)] }
        for input in others {
            guard let ref = input.ref else { continue }
            inputs[offers.count] = input
            offers.append((input.title, [ref]))
        }
        model.otherTablesChanged.observe(by: self) { $0.followEdits() }
        if earlier != nil || others.first?.tab != nil { choose(0) }
        isReady = true
    }

    /// Those that have been chosen, once they are open.
    var tables: [any Table] { opened.value?.map(\.table) ?? [] }
    var table: (any Table)? { tables.first }

    var lines: [FormLine] {
        let choice = FormControl.choice(
            name: tr("Other Table"), titles: offers.map(\.title), chosen: chosen
        ) { [weak self] in self?.choose($0) }
        let file = FormControl.button(name: tr("Choose a File…")) { [weak self] in
            self?.askForFile()
        }
        return [FormLine(tr("Other table"), [offers.isEmpty ? nil : choice, file])] + encodingLines
            + formatLines
    }

    /// It throws until they are open.
    func require() throws -> [TableRef] {
        guard try opened.outcome?.get() != nil else {
            throw DataError.refused(chosen == nil ? tr("Choose the other table") : tr("Opening…"))
        }
        return refs
    }

    private var encodingLines: [FormLine] {
        let guessed = Set(detected.compactMap(\.encodingGuess?.name))
        let choice = FormControl.choice(
            name: tr("Encoding"), titles: encodings.map { "\($0.words) (\($0.title))" },
            chosen: encodings.firstIndex {
                options.encoding == $0.name || options.encoding == nil && guessed == [$0.name]
            }
        ) { [weak self, encodings] index in self?.reread { $0.encoding = encodings[index].name } }
        return encodings.isEmpty ? [] : [FormLine(tr("Encoding"), [choice])]
    }

    /// A tab has a format of its own, which its edits go by.
    private var formatLines: [FormLine] {
        guard let source = opened.value?.first?.source ?? detected.first,
            refs.allSatisfy({ $0.file != nil })
        else { return [] }
        let settings = [Format.Setting.delimiter, .header, .skippedLines].compactMap { name in
            FormatSetting.named(name, of: source).map { setting in
                let choice = FormControl.choice(
                    name: name.title, titles: setting.titles, chosen: setting.chosen
                ) { [weak self] index in
                    self?.reread { setting.apply(index, &$0) }
                }
                return FormLine(name.title, [choice])
            }
        }
        let toggle = FormControl.checkBox(name: tr("Read it another way"), isOn: showsFormat) {
            [weak self] in
            self?.showsFormat = $0
            self?.model.refresh()
        }
        return settings.isEmpty ? [] : [FormLine("", [toggle])] + (showsFormat ? settings : [])
    }

    private func followEdits() {
        for (index, input) in inputs {
            guard let ref = input.ref, [ref] != offers[index].refs else { continue }
            offers[index].refs = [ref]
            if index == chosen { open([ref]) }
        }
    }

    private func askForFile() {
        guard let tab = model.session.tab else { return }
        let question = FileQuestion(
            purpose: takesSeveralFiles ? .open : .openOne, folder: tab.file?.folder)
        tab.host?.ask(question) { [weak self, workspace = tab.workspace] files in
            guard let self, !files.isEmpty else { return }
            let title =
                files.count == 1
                ? files[0].title
                : files.count.counting(.files)
            let chosen = files.map { TableInput.file($0, in: workspace) }
            if chosen.count == 1, chosen[0].tab != nil { inputs[offers.count] = chosen[0] }
            offers.append((title, chosen.compactMap(\.ref)))
            choose(offers.count - 1, listsTables: files.count == 1)
        }
    }

    private func choose(_ index: Int, listsTables: Bool = false) {
        chosen = index
        options = ReadOptions()
        detected = []
        encodings = []
        open(offers[index].refs) { [unowned self] sources in
            detected = sources
            encodings = EncodingChoice.all(
                for: zip(refs, sources).compactMap { $0.file == nil ? nil : $1.encodingGuess })
            guard listsTables, let source = sources.first, source.status.tables.count > 1,
                let name = source.summary.table
            else { return }
            let file = offers[index].title
            inputs[index] = nil
            offers[index] = ("\(file): \(name)", [TableRef(file, table: name, beside: source)])
            offers += source.status.tables.filter { $0 != name }.map {
                ("\(file): \($0)", [TableRef(file, table: $0, beside: source)])
            }
            refs = offers[index].refs
        }
    }

    /// Only the files whose encoding is a guess take another.
    private func reread(after change: (inout ReadOptions) -> Void) {
        change(&options)
        open(
            zip(refs, detected).map { ref, source in
                guard ref.file != nil else { return ref }
                var chosen = options
                if source.encodingGuess == nil { chosen.encoding = nil }
                chosen = chosen.completed(by: source.options)
                chosen.table = source.options.table
                return TableRef(ref.title, file: (source.location, chosen)) { [chosen] in
                    let reopened = try source.reopened(with: chosen)
                    // Types are chosen by place, so they hold only for the same columns.
                    if reopened.status.columns.count == source.status.columns.count,
                        !source.options.types.isEmpty
                    {
                        try reopened.chooseTypes(source.options.types)
                    }
                    return reopened
                }
            })
    }

    private func open(_ new: [TableRef], then: @escaping ([TableSource]) -> Void = { _ in }) {
        let columnCount = detected.isEmpty ? nil : table?.columns.count
        refs = new
        opened.forget()
        opened.follow([]) { progress in
            try new.enumerated().map { index, ref in
                do { return try ref.open(progress: progress.part(index, of: new.count)) } catch {
                    throw error.isCancellation || new.count == 1
                        ? error : DataError.refused("\(ref.title): \(error)")
                }
            }
        } onEnd: { [weak self] outcome in
            guard let self else { return }
            then((try? outcome.get().map(\.source)) ?? [])
            if let table, table.columns.count != columnCount { didOpen(table) }
            model.refresh()
        }
        if isReady { model.refresh() }
    }
}
