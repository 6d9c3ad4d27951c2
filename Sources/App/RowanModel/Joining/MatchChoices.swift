import RowanSteps
import Translation

/// How alike keys have to be. Similar ones are listed, and each counts only once the user has approved it.
@MainActor
final class MatchChoices {
    private unowned let model: ProposalModel
    private var chosen: Matching

    init(model: ProposalModel, like matching: Matching = Matching()) {
        self.model = model
        chosen = matching
    }

    /// Those that are listed and not ticked count as declined.
    var matching: Matching {
        guard chosen.mode == .similar else { return Matching(chosen.mode) }
        var matching = chosen
        if let approved = chosen.approved {
            matching.declined = Set(listed.map(\.value) + (chosen.declined ?? [])).subtracting(
                approved.keys
            ).sorted()
        }
        return matching
    }

    var lines: [FormLine] {
        let modes: [(String, Matching.Mode)] = [
            (tr("Exactly"), .exact), (tr("Loosely: any case, accents or punctuation"), .loose),
            (tr("Also with small misspellings"), .similar),
        ]
        let mode = FormControl.choice(tr("Match"), among: modes, chosen: chosen.mode) {
            [weak self] mode in
            self?.chosen.mode = mode
            self?.approve(self?.chosen.approved ?? [:])
        }
        let listed = listed
        guard !listed.isEmpty else { return [FormLine(tr("Match"), [mode])] }
        let approved = chosen.approved ?? Self.pairs(of: listed)
        let list = FormControl.list(
            name: tr("Similar Values"), count: listed.count,
            item: {
                FormItem(
                    title: "\(listed[$0].value) → \(listed[$0].match)",
                    detail: listed[$0].rowCount.counting(.rows),
                    isOn: approved[listed[$0].value] != nil)
            },
            choose: { [weak self] index in
                var next = approved
                next[listed[index].value] =
                    approved[listed[index].value] == nil ? listed[index].match : nil
                self?.approve(next)
            })
        let buttons: [FormControl?] = [
            .button(name: tr("Tick All")) { [weak self] in
                self?.approve(approved.merging(Self.pairs(of: listed)) { $1 })
            },
            .button(name: tr("Tick None")) { [weak self] in self?.approve([:]) },
        ]
        return [
            FormLine(tr("Match"), [mode]), FormLine(tr("Tick those that are the same"), [list]),
            FormLine("", buttons),
        ]
    }

    private var listed: [SimilarMatch] { chosen.mode == .similar ? model.similarMatches : [] }

    private static func pairs(of matches: [SimilarMatch]) -> [String: String] {
        Dictionary(matches.map { ($0.value, $0.match) }) { first, _ in first }
    }

    private func approve(_ pairs: [String: String]) {
        chosen.approved = pairs
        model.refresh()
    }
}
