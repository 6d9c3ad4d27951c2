import RowanTables

// Comparisons, and the constants in them.
extension CellUses {
    private static let equalities: Set<String> = [
        "COMPARE_EQUAL", "COMPARE_IN", "COMPARE_NOT_DISTINCT_FROM",
    ]
    private static let inequalities: Set<String> = [
        "COMPARE_NOTEQUAL", "COMPARE_NOT_IN", "COMPARE_DISTINCT_FROM",
    ]
    /// Where a comparison has its operands.
    private static let operandKeys = ["left", "right", "input", "lower", "upper", "child"]

    mutating func rewrite(comparison node: SyntaxNode) -> SyntaxNode {
        let type = node["comparison_type"] as? String ?? node.nodeType
        let isEquality = Self.equalities.contains(type) || Self.inequalities.contains(type)
        let query = node.node("subquery")?.node("node")
        let listed = query?.outputs?.items.map(\.source) ?? []
        let operands = Self.operandKeys.compactMap(node.node) + node.nodes("children")
        // Rows are compared member by member.
        let width = operands.first?.functionName == "row" ? operands.first?.arguments.count ?? 1 : 1
        let isByMember =
            width > 1
            && operands.allSatisfy { $0.functionName == "row" && $0.arguments.count == width }
        let places =
            isByMember
            ? (0..<width).map { place in
                operands.map { $0.arguments[place] } + listed.dropFirst(place).prefix(1)
            }
            : [operands + listed.prefix(1)]
        if isEquality, !isByMember, let subject = oddSubject(among: places[0], of: node) {
            return rewrite(equality: node, of: subject, among: places[0], type: type)
        }
        let uses = places.map { isEquality && needsKeys($0) ? Use.key : valueUse(among: $0) }
        var new = node.mappingChildren { child, key in
            guard key != "subquery" else { return child }
            guard isByMember else { return rewrite(operand: child, as: uses[0], among: places[0]) }
            let members = child.arguments.enumerated().map { place, member in
                ["expression": rewrite(operand: member, as: uses[place], among: places[place])]
            }
            return child.merging(["arguments": members]) { $1 }
        }
        new["subquery"] = query.map { ["node": rewrite(listing: $0, as: uses)] }
        return new
    }

    /// A text constant as the value that a column would read in it. Nil if it is a misfit or a code there.
    func reading(_ node: SyntaxNode, like model: QueriedColumn?) -> SyntaxNode? {
        guard let model, let text = node.stringConstant else { return node }
        let reader = CellReader(model.column)
        // What is typed in a query may have a decimal point, whatever the column has.
        let pointed = CellReader(Column(name: "", type: model.family == .number ? .decimal : .text))
        guard !text.withBytes(reader.isCode),
            let plain = text.withBytes(reader.plainSpelling)
                ?? (text.contains(".") ? text.withBytes(pointed.plainSpelling) : nil)
        else { return nil }
        if model.family == .number {
            return plain.hasSuffix("∞") ? node : node.wrapped { _ in .number(plain) }
        }
        let constant = node.wrapped { _ in .constant(plain) }
        // DuckDB would cut it down to the day.
        let isFiner =
            model.type.description == "DATE" && plain.contains(" ") && !isInstant(constant)
        return isFiner ? constant.wrapped { .cast($0, to: "timestamp") } : constant
    }

    /// The same, and noted as a change if it is one.
    mutating func respelling(_ node: SyntaxNode, like model: QueriedColumn?) -> SyntaxNode {
        guard node.stringConstant != nil, let read = reading(node, like: model) else { return node }
        hasRewritten = hasRewritten || read.stringConstant != node.stringConstant
        return read
    }

    /// The column by whose rules the constants among some operands are read.
    private func model(among operands: [SyntaxNode]) -> QueriedColumn? {
        operands.lazy.compactMap { scope.cells(of: $0).model }.first
    }

    /// A day or a time with no zone is compared with what the cell's own clock showed.
    private func valueUse(among operands: [SyntaxNode]) -> Use {
        operands.count(where: isInstant) == 1
            && operands.contains(where: { scope.cells(of: $0).isZoned })
            ? .clock : .value
    }

    private mutating func rewrite(operand: SyntaxNode, as use: Use, among operands: [SyntaxNode])
        -> SyntaxNode
    {
        guard !operand.isNullConstant else { return operand }
        let model = model(among: operands)
        guard operand.stringConstant != nil else { return rewrite(operand, as: use) }
        let read = respelling(operand, like: model)
        guard use == .key else { return read }
        let fits = model != nil && reading(operand, like: model) != nil
        let typed = fits ? typing(read, like: model) : read
        return wrap(fits && isInstant(read) ? Self.inUTC(typed) : typed, in: PairedCell.plainKey)
    }

    /// The subquery of an IN or its like, with the part of each column that is compared.
    private mutating func rewrite(listing query: SyntaxNode, as uses: [Use]) -> SyntaxNode {
        let new = rewrite(query: query, as: .value)
        return changingColumns(of: new, like: query) { rewriter, place, column, source in
            let use = place < uses.count ? uses[place] : .value
            rewriter.note(use, of: source)
            return rewriter.part(use, of: column, like: source)
        }
    }

    /// Whether DuckDB would lose cells that do not fit, or cast a text such as 007 to a number. A column of text that
    /// meets one with a spelling of its own is noted, to be read by that one's rules.
    private mutating func needsKeys(_ operands: [SyntaxNode]) -> Bool {
        let cells = operands.filter { $0.stringConstant == nil }.map(scope.cells)
        let texts = cells.filter { $0.family == .text }
        let model = model(among: operands)
        guard !texts.isEmpty else {
            let instants = operands.count(where: isInstant)
            let isOneFamily =
                Set(cells.compactMap(\.family)).count == 1
                && (instants == 0 || instants == operands.count)
            return isOneFamily && cells.contains(where: \.hasOddCells)
        }
        let columns = texts.flatMap(\.columns).filter(\.isText)
        if let model, model.family != .number || model.isRespelled {
            for column in columns {
                models[column.id] = models[column.id] ?? model
                if let read = column.reading, ValueFamily(read.type) != model.family {
                    refuse(column)
                }
            }
        }
        return cells.contains {
            $0.family == .number || $0.hasOddCells && $0.model?.type.description == "DATE"
        }
            || model != nil && !columns.isEmpty
    }

    /// The one operand that may be a misfit or a code, if the others are plain values or constants.
    private func oddSubject(among operands: [SyntaxNode], of node: SyntaxNode) -> Int? {
        let cells = operands.map { $0.stringConstant == nil ? scope.cells(of: $0) : GivenCells() }
        let model = model(among: operands)
        let hasCode = operands.contains { operand in
            model.map { operand.stringConstant?.withBytes(CellReader($0.column).isCode) == true }
                == true
        }
        let odd = cells.indices.filter {
            cells[$0].hasOddCells || hasCode && cells[$0].model != nil
        }
        guard odd.count == 1, odd[0] == 0 || node["left"] != nil,
            !cells.contains(where: { $0.family == .text })
        else { return nil }
        return odd[0]
    }

    /// Values are compared as DuckDB would, and an odd cell equals none of them. Only the constants that are odd
    /// themselves are compared as text.
    private mutating func rewrite(
        equality node: SyntaxNode, of place: Int, among operands: [SyntaxNode], type: String
    ) -> SyntaxNode {
        let subject = operands[place]
        let cells = scope.cells(of: subject)
        let models = cells.model.map { [$0] } ?? cells.columns.filter(\.hasOddCells)
        let isNegated = Self.inequalities.contains(type)
        let query = node.node("subquery")?.node("node")
        let others =
            query != nil ? [] : operands.indices.filter { $0 != place }.map { operands[$0] }
        func isOdd(_ other: SyntaxNode) -> Bool {
            other.isNullConstant || models.contains { reading(other, like: $0) == nil }
        }
        let odd = others.filter(isOdd)
        let fitting = others.filter { !isOdd($0) }
        let whole = rewrite(operandsOf: subject, for: .whole)
        note(.key, of: subject)
        var tests: [SyntaxNode] = []
        if !odd.isEmpty {
            let keys = odd.map { $0.isNullConstant ? $0 : wrap($0, in: PairedCell.plainKey) }
            tests.append(.comparison(type, [part(.key, of: whole, like: subject)] + keys))
        }
        if !fitting.isEmpty || query != nil {
            let use = valueUse(among: query == nil ? [subject] + fitting : operands)
            if use == .clock, cells.isZoned { note(.clock, of: subject) }
            let value = part(use, of: whole, like: subject)
            let values = fitting.map { rewrite(operand: $0, as: use, among: operands) }
            var test =
                query.map { query in
                    node.merging([
                        "child": value, "subquery": ["node": rewrite(listing: query, as: [use])],
                        "alias": "",
                    ]) { $1 }
                } ?? .comparison(type, [value] + values)
            if cells.isPaired
                || subject.expressionClass == "STAR" && cells.columns.contains(where: \.isPaired)
            {
                var oddness = part(.oddness, of: whole, like: subject)
                if query == nil, ["COMPARE_EQUAL", "COMPARE_NOTEQUAL"].contains(type) {
                    oddness = .operation(
                        "CONJUNCTION_AND", [oddness, .operation("OPERATOR_IS_NOT_NULL", values)])
                }
                test =
                    isNegated
                    ? .operation("CONJUNCTION_OR", [test, oddness])
                    : .operation("CONJUNCTION_AND", [test, .operation("OPERATOR_NOT", [oddness])])
            }
            tests.append(test)
        }
        return node.wrapped { _ in
            tests.count == 1
                ? tests[0] : .operation(isNegated ? "CONJUNCTION_AND" : "CONJUNCTION_OR", tests)
        }
    }
}
