import Documents
import RowanCompare
import Translation

/// The choices beside a comparison.
extension ComparisonModel {
    private static let listedColumnChanges = 8

    /// What the bar above the rows shows: a count for each kind, which shows or hides those rows.
    package var countControls: [(title: String, isOn: Bool, toggle: @MainActor (Bool) -> Void)] {
        Comparison.Kind.allCases.map { kind in
            let count = (counts[kind] ?? 0).grouped
            let title =
                switch kind {
                case .added: "+ " + tr("%s added", count)
                case .removed: "− " + tr("%s removed", count)
                case .changed: "≠ " + tr("%s changed", count)
                case .unchanged: tr("%s unchanged", count)
                }
            return (title, kinds.contains(kind), { [weak self] in self?.show(kind, $0) })
        }
    }

    package var hasResult: Bool { result != nil }

    package var lines: [FormLine] {
        let tables = [
            FormLine(tr("Old"), [choice(forSide: 0)]),
            FormLine(
                tr("New"),
                [
                    choice(forSide: 1),
                    .button(name: tr("Swap")) { [weak self] in self?.swapSides() },
                ]),
        ]
        guard let comparison = result?.comparison else { return tables }
        let common = comparison.columns.common
        let key = comparison.key
        func list(
            _ name: String, isOn: @escaping (ColumnPairing.Pair) -> Bool,
            toggle: @escaping (inout Comparison.Options, ColumnPairing.Pair) -> Void
        ) -> FormControl {
            .list(
                name: name, count: common.count,
                item: { FormItem(title: comparison.name(of: common[$0]), isOn: isOn(common[$0])) },
                choose: { [weak self] index in self?.change { toggle(&$0, common[index]) } })
        }
        let keys = list(tr("Key"), isOn: key.contains) { options, pair in
            options.key = (key.contains(pair) ? key.filter { $0 != pair } : key + [pair])
                .compactMap(\.old)
        }
        let uncompared = Set(common).subtracting(key + comparison.compared)
        let ignored = list(tr("Ignored Columns"), isOn: uncompared.contains) { options, pair in
            options.ignored.formSymmetricDifference([comparison.name(of: pair)])
            if key.contains(pair) { options.key = nil }
        }
        let names = key.map(comparison.name).joined(separator: ", ").shortened(to: 80)
        let keyTitle =
            key.isEmpty
            ? tr("No key: whole rows are matched")
            : options.key == nil ? tr("Key, guessed: %s", names) : tr("Key: %s", names)
        return tables + [FormLine(keyTitle, [keys]), FormLine(tr("Ignore"), [ignored])]
            + columnLines(of: comparison)
    }

    private func columnLines(of comparison: Comparison) -> [FormLine] {
        let changing =
            comparison.addedColumns + comparison.removedColumns + comparison.renamedColumns
        let sentences = comparison.columnChanges
        let lines = sentences.prefix(Self.listedColumnChanges).enumerated().map { index, sentence in
            let buttons =
                index >= changing.count
                ? []
                : targets.map { side, _ in
                    FormControl.button(name: side == 0 ? tr("Apply to Old") : tr("Revert in New")) {
                        [weak self, pair = changing[index]] in
                        self?.take(intoSide: side) { [.column(pair)] }
                    }
                }
            return FormLine(sentence, buttons)
        }
        return lines
            + (sentences.count > lines.count
                ? [
                    FormLine(
                        tr("%s more changes to columns", (sentences.count - lines.count).grouped),
                        [])
                ] : [])
    }

    private func choice(forSide index: Int) -> FormControl {
        var offers = sides.compactMap { $0 }
        offers += TableInput.all(in: tab.workspace, for: tab).filter { other in
            other.tab?.comparison == nil && !offers.contains { $0.openTable === other.openTable }
        }
        if let session = sides[1 - index]?.session, session.document.isOnDisk,
            case let commit = TableInput.lastCommit(of: session, in: tab.workspace),
            !offers.contains(where: { $0.title == commit.title })
        {
            offers.append(commit)
        }
        return .choice(
            name: index == 0 ? tr("Old Table") : tr("New Table"),
            titles: offers.map(\.title) + [tr("Choose a File…")],
            chosen: offers.firstIndex { $0 === sides[index] }
        ) { [weak self] in
            if $0 < offers.count {
                self?.choose(offers[$0], asSide: index)
            } else {
                self?.askForFile(asSide: index)
            }
        }
    }

    func askForFile(asSide index: Int) {
        changed.send()
        tab.host?.ask(FileQuestion(purpose: .openOne, folder: sides[1]?.tab?.file?.folder)) {
            [weak self] files in
            guard let self, let file = files.first else { return }
            choose(.file(file, in: tab.workspace), asSide: index)
        }
    }
}
