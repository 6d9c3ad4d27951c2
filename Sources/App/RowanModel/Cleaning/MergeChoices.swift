import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The groups of similar values in a column. The user approves each, and chooses the spelling that it keeps.
@MainActor
final class MergeChoices {
    private unowned let model: ProposalModel
    private lazy var search = LiveResult<[SimilarValues]>(in: model.tasks)
    /// Each group has a line, and then one for each of its values.
    private var items: [(group: Int, value: Int?)] = []
    private var approved: Set<Int> = []
    /// By group, the value to keep if that is not the first.
    private var kept: [Int: Int] = [:]

    /// What an earlier step approved. It holds for values that this table lacks, too.
    private let earlier: MergeValues?

    init(model: ProposalModel, like step: MergeValues? = nil) {
        self.model = model
        earlier = step
    }

    var lines: [FormLine] {
        let list = FormControl.list(
            name: tr("Groups"), count: items.count,
            item: { [weak self] in self?.item(at: $0) ?? FormItem(title: "", isOn: false) },
            choose: { [weak self] in self?.choose(at: $0) })
        return [
            FormLine(tr("Tick the groups to merge, and click the spelling to keep"), [list]),
            FormLine(
                "",
                [
                    .button(name: tr("Tick All")) { [weak self] in
                        self?.approve(Set(self?.groups.indices ?? 0..<0))
                    },
                    .button(name: tr("Tick None")) { [weak self] in self?.approve([]) },
                ]),
        ]
    }

    /// It throws while no group is approved.
    func step(in column: ColumnID) throws -> MergeValues {
        follow(column)
        guard let groups = try search.outcome?.get() else {
            throw DataError.refused(tr("Looking for similar values…"))
        }
        guard !approved.isEmpty || earlier != nil else {
            throw DataError.refused(
                groups.isEmpty
                    ? tr("No values are similar")
                    : trn(
                        "%s group of similar values", "%s groups of similar values",
                        count: groups.count, groups.count.grouped))
        }
        let listed = Set(groups.flatMap { $0.values.map(\.text) })
        let new = approved.flatMap { group in
            groups[group].values.map { ($0.text, groups[group].values[kept[group] ?? 0].text) }
        }
        let replacements = Dictionary(
            new
                + (earlier?.replacements ?? [:]).filter { !listed.contains($0.key) }.map {
                    ($0, $1)
                }
        ) { first, _ in first }
        return MergeValues(
            in: column, replacements,
            declined: listed.union(earlier?.declined ?? []).subtracting(replacements.keys).sorted())
    }

    private var groups: [SimilarValues] { search.value ?? [] }

    private func follow(_ column: ColumnID) {
        let rows = ShownRows(in: model.session, reading: [column])
        let table = model.table
        let hasChanged = search.follow([column, model.scope.kind, rows]) {
            [scope = model.scope] progress in
            let order = scope.order(MergeValues(in: column, [:]))
            let context = StepContext(
                table, scope: order.step.scope, shown: order.shown, progress: progress)
            return try SimilarValues.groups(
                in: column, of: context.rows(), progress: context.progress)
        } onEnd: { [weak self] _ in
            guard let self else { return }
            items = groups.enumerated().flatMap { group, similar in
                [(group, nil)] + similar.values.indices.map { (group, $0) }
            }
            for (index, group) in groups.enumerated() where earlier != nil {
                let known = group.values.compactMap { self.earlier?.replacements?[$0.text] }.first
                if known != nil || earlier?.replacements == nil { approved.insert(index) }
                kept[index] = group.values.firstIndex { $0.text == known }
            }
            model.refresh()
        }
        guard hasChanged else { return }
        items = []
        approved = []
        kept = [:]
    }

    private func item(at index: Int) -> FormItem? {
        guard let (group, value) = items.dropFirst(index).first else { return nil }
        let values = groups[group].values
        let chosen = kept[group] ?? 0
        guard let value else {
            return FormItem(
                title: values[chosen].text.showingSpaces, detail: values.count.counting(.values),
                isOn: approved.contains(group))
        }
        return FormItem(
            title: values[value].text.showingSpaces, detail: values[value].rowCount.counting(.rows),
            isOn: value == chosen, isAlternative: true)
    }

    private func choose(at index: Int) {
        guard let (group, value) = items.dropFirst(index).first else { return }
        if let value { kept[group] = value }
        approve(value == nil ? approved.symmetricDifference([group]) : approved.union([group]))
    }

    private func approve(_ groups: Set<Int>) {
        approved = groups
        model.refresh()
    }
}
