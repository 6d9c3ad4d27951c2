import Documents
import RowanSQL
import RowanSteps
import RowanSupport
import Translation

/// The choices of a computed column.
@MainActor
final class ComputingForm: ProposalForm {
    /// What each is typed as, and what it gives.
    private static var functions: [(start: String, example: String)] {
        [
            ("if(", tr("if(qty > 10, 'many', 'few'): one of two values")),
            ("round(", tr("round(price, 2): rounded to 2 places")),
            ("concat(", tr("concat(first, ' ', last): texts joined")),
            ("coalesce(", tr("coalesce(a, b): the first that is not empty")),
            ("left(", tr("left(code, 3): the first 3 characters")),
            ("right(", tr("right(code, 3): the last 3 characters")),
            ("length(", tr("length(name): the number of characters")),
            ("replace(", tr("replace(text, 'old', 'new'): some text replaced")),
            ("abs(", tr("abs(amount): without its sign")),
            ("year(", tr("year(day): the year of a date")),
            ("month(", tr("month(day): its month, from 1")),
            ("date_diff('day', ", tr("date_diff('day', start, end): the days between")),
            ("sum() OVER ()", tr("sum(amount) OVER (): the total of all rows")),
        ]
    }

    private unowned let model: ProposalModel
    private var computing: ComputeColumn { didSet { model.refresh() } }

    init(model: ProposalModel, like step: ComputeColumn? = nil) {
        self.model = model
        var new = ComputeColumn(named: tr("Computed"), as: "")
        new.isLive = true
        computing = step ?? new
    }

    var title: String { tr("Computed Column") }
    var button: String { tr("Add Column") }
    var addsColumns: Bool { true }

    func lines(rows: FormLine?) -> [FormLine] {
        let names = Array(model.table.columns.sqlNames.prefix(1000))
        let text = computing.expression
        // In a spreadsheet's formula, double quotes are for texts.
        let spelled = { (name: String) in
            text.trimmed.hasPrefix("=") && name.hasPrefix("\"")
                ? "[\(name.dropFirst().dropLast())]" : name
        }

        let completion = SQLCompletion(
            in: text, caret: text.unicodeScalars.count,
            tables: [(SQLTable(name: "", ref: nil), names)])
        let offers = completion.names.prefix(3).map {
            name -> (name: String, take: @MainActor () -> Void) in
            (
                name,
                { [weak self] in
                    self?.computing.expression =
                        String(text.unicodeScalars.prefix(completion.range.lowerBound))
                        + spelled(name)
                }
            )
        }
        let editor = FormControl.code(
            name: tr("Expression"), value: text,
            change: { [weak self] in self?.computing.expression = $0 },
            complete: offers.first?.take, confirm: { [weak model] in model?.applyWhenReady() })
        let name = FormControl.text(name: tr("Name"), value: computing.name) { [weak self] in
            self?.computing.name = $0
        }
        let columns = FormControl.choice(
            name: tr("Insert a Column"),
            titles: [tr("Insert a Column…")] + names.map { $0.shortened(to: 40) }, chosen: 0
        ) { [weak self] in
            if $0 > 0 { self?.append(spelled(SQLText.name(names[$0 - 1]))) }
        }
        let functions = FormControl.choice(
            name: tr("Insert a Function"),
            titles: [tr("Insert a Function…")] + Self.functions.map(\.example), chosen: 0
        ) { [weak self] in
            if $0 > 0 { self?.append(Self.functions[$0 - 1].start) }
        }
        let live = FormControl.checkBox(
            name: tr("Keep it up to date"), isOn: computing.isLive == true
        ) { [weak self] in self?.computing.isLive = $0 ? true : nil }
        let zero = FormControl.checkBox(
            name: tr("Count empty cells as zero"), isOn: computing.countsEmptyAsZero == true
        ) { [weak self] in self?.computing.countsEmptyAsZero = $0 ? true : nil }
        let all: [FormLine?] = [
            FormLine(tr("Formula"), [editor]), FormLine("", [columns]), FormLine("", [functions]),
            FormLine(tr("Name of the new column"), [name]), FormLine("", [live]),
            computing.countsEmptyAsZero == true || computing.addsOrSubtracts(in: model.table)
                ? FormLine("", [zero]) : nil,
        ]
        return all.compactMap { $0 }
            + offers.enumerated().map {
                FormLine(
                    $0 == 0 ? tr("Tab completes the name") : "",
                    [.button(name: $1.name.shortened(to: 36) + " ", perform: $1.take)])
            }
    }

    func step() throws -> any Step {
        guard !computing.expression.trimmed.isEmpty else {
            throw DataError.refused(tr("Type an expression, such as price * quantity"))
        }
        return computing
    }

    private func append(_ text: String) {
        let last = computing.expression.last
        computing.expression += (last?.isWhitespace == false && last != "(" ? " " : "") + text
    }
}
