import TestSupport
import Testing

/// Every change of either side is in the result, or is a conflict.
struct MergeCompletenessTests {
    private func versions(seed: Int, counters: [String?]) -> [NaiveLedger] {
        var random = SeededRandom(seed: seed)
        let base = NaiveLedger(
            random.pick(NaiveLedger.Form.allCases), counter: random.pick(counters), using: &random)
        return [
            base, base.edited(by: "our", using: &random), base.edited(by: "their", using: &random),
        ]
    }

    private func merge(_ tables: [NaiveLedger]) throws -> MergedFiles {
        try MergedFiles(bytes: tables.map { Array($0.text.utf8) }, named: "data.\(tables[0].form)")
    }

    private func checkCleanResult(_ merged: MergedFiles, of tables: [NaiveLedger]) throws {
        let expected = NaiveMerge(base: tables[0], winner: tables[1], loser: tables[2])
        let text = try merged.text
        let (result, numbers) = tables[0].reading(text)
        let texts = Comment(rawValue: (tables.map(\.text) + [text]).joined(separator: "\n"))
        #expect(!expected.hasClash, texts)
        #expect(result.records == expected.records, texts)
        #expect(result.order.count == expected.records.count, texts)
        let misplaced = expected.precedences.filter { first, second in
            result.order.first { $0 == first || $0 == second } != first
        }
        #expect(misplaced.isEmpty, texts)
        let isRenumbered = tables.contains { side in
            side.order.enumerated().contains { tables[0].order.firstIndex(of: $1) ?? $0 != $0 }
        }
        if isRenumbered { #expect(numbers == numbers.indices.map { "\($0 + 1)" }, texts) }
        if tables[0].form == .csv {
            #expect(
                result.columns.first == (tables.contains { $0.columns[0] == "b" } ? "b" : "a"),
                texts)
        }
    }

    @Test(arguments: 0..<60) func anUnchangedSideGivesTheOtherExactly(seed: Int) throws {
        let tables = versions(seed: seed, counters: [nil, "", "nr", "id"])
        let expected = tables[0].reading(tables[1].text)
        for sides in [[tables[0], tables[1]], [tables[1], tables[0]]] {
            let result = try tables[0].reading(merge([tables[0]] + sides).text)
            #expect(result.table.records == expected.table.records)
            #expect(result.table.order == expected.table.order)
            #expect(result.table.columns == expected.table.columns)
            #expect(result.numbers == expected.numbers)
        }
    }

    @Test(arguments: 0..<250) func withAKeyJustTheClashesAreConflicts(seed: Int) throws {
        let tables = versions(seed: seed, counters: [nil])
        let merged = try merge(tables)
        guard !merged.conflicts.isEmpty else { return try checkCleanResult(merged, of: tables) }
        let texts = Comment(rawValue: tables.map(\.text).joined(separator: "\n"))
        let ours = NaiveMerge(base: tables[0], winner: tables[1], loser: tables[2])
        #expect(ours.hasClash || ours.bothReorder, texts)
        guard tables.allSatisfy({ Set($0.columns) == Set(tables[0].columns) }) else { return }
        let theirs = NaiveMerge(base: tables[0], winner: tables[2], loser: tables[1])
        #expect(
            try tables[0].reading(merged.text(takingTheirs: false)).table.records == ours.records,
            texts)
        #expect(
            try tables[0].reading(merged.text(takingTheirs: true)).table.records == theirs.records,
            texts)
    }

    /// Both sides number their rows anew. Where that leaves open which record is meant, there may be more conflicts.
    @Test(arguments: 0..<250) func renumberingMisplacesNoChange(seed: Int) throws {
        let tables = versions(seed: seed, counters: ["", "nr", "row"])
        let merged = try merge(tables)
        if merged.conflicts.isEmpty { try checkCleanResult(merged, of: tables) }
    }
}
