import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanFormatKit
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

struct JoiningTests {
    @Test func keysMatchByValueOnlyWhereBothHaveValues() throws {
        let file = try EditedFile("n;day;zip\n1,50;27.03.2024;00420\n2;28.03.2024;420\n")
        let other = try EditedFile("n,day,zip,v\n1.5,2024-03-28,420,a\n3,2024-03-29,421,b\n").table
        for key in [0, 1, 2] as [ColumnID] {
            try file.apply(
                LookUp(
                    in: other.ref, on: [KeyPair(key, equals: "#\(key.number + 1)")], taking: ["#4"])
            )
        }
        #expect(
            try file.table.lines().map { $0.suffix(3) } == [
                ["v", "v (2)", "v (3)"], ["a", "", ""], ["", "a", "a"],
            ])
    }

    private func lookUp(_ keys: String, in other: String) throws -> (
        answers: [String], notes: [String]
    ) {
        let file = try EditedFile(keys)
        let other = try EditedFile(other).table
        let notes = try file.apply(
            LookUp(in: other.ref, on: [KeyPair(0, equals: "#1")], taking: ["#2"])
        ).findings.map(
            \.message)
        return (try file.table.cells().map { $0[$0.count - 1] }, notes)
    }

    @Test func keysWithDifferentUnitsDoNotMatch() throws {
        #expect(try lookUp("k\n5 g\n6 g\n", in: "k,v\n5 kg,a\n6 kg,b\n").answers == ["", ""])
        #expect(try lookUp("k\n€5\n$6\n", in: "k,v\n$5,a\n$6,b\n").answers == ["", "b"])
        #expect(try lookUp("k\n5\n6\n", in: "k,v\n$5.00,a\n$6.00,b\n").answers == ["a", "b"])
    }

    @Test func keysInDoubtAreReadLikeTheOtherTables() throws {
        let keys = "k\n03/04/2024\n04/03/2024\n"
        let found = try lookUp(keys, in: "k,v\n03/04/2024,a\n04/03/2024,b\n12/25/2024,c\n")
        #expect(found.answers == ["a", "b"])
        #expect(found.notes.count == 1)
        let guessed = try lookUp(keys, in: "k,v\n2024-04-03,a\n2024-03-04,b\n")
        #expect(guessed.answers == ["a", "b"])
        #expect(guessed.notes[0].contains("day first"))
    }

    @Test(arguments: [
        (
            ["k;v\na;1,50\nb;1.234,50\n", "k,v\nc,1.234\nd,2.5\ne,tbc\nf,see note\n"],
            ["1,234", "2,5", "tbc", "see note"]
        ),
        (["k,v\na,1.5\n", "k;v\nb;1,234 €\nc;2,50 €\n"], ["1.234 €", "2.50 €"]),
        (
            ["k,v\n", "k,v\na,27/03/2024\n", "k,v\nb,03/04/2024\nc,03/27/2024\n"],
            ["27/03/2024", "2024-03-04", "2024-03-27"]
        ),
    ]) func strayCellsUnitsAndEarlierAppendsDoNotChangeAValue(files: [String], added: [String])
        throws
    {
        let file = try EditedFile(bytes: Array(files[0].utf8))
        let oldCount = file.table.rowCount
        for text in files.dropFirst() {
            let other = try EditedFile(text).table
            try file.apply(AppendRows(of: [other.ref]))
        }
        #expect(try Array(file.column(1).dropFirst(oldCount)) == added)
    }

    @Test func aValueOfAnotherTypeIsCountedWhenItIsAppended() throws {
        let file = try EditedFile(#"[{"zip":1}]"#, named: "a.json")
        let other = try EditedFile(#"[{"zip":"90210"},{"zip":2}]"#, named: "b.json").table
        let notes = try file.apply(AppendRows(of: [other.ref])).findings.map(\.message)
        #expect(notes.count == 1)
        #expect(notes[0].hasPrefix("1 value has another type"))
    }

    @Test func anAppendedValueKeepsItsMeaning() throws {
        let file = try EditedFile("v,day\n1.5,03/27/2024\n")
        let other = try EditedFile("v;day\n1.200;03/04/2024\n2,5;27/04/2024\n7;01/01/2024\n").table
        let notes = try file.apply(AppendRows(of: [other.ref])).findings.map(\.message)
        #expect(
            try file.table.cells().dropFirst() == [
                ["1200", "2024-04-03"], ["2.5", "2024-04-27"], ["7", "01/01/2024"],
            ])
        #expect(notes.count == 1)
        #expect(notes[0].hasPrefix("4 numbers or dates"))
    }
}
