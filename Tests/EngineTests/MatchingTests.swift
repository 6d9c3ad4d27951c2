import RowanSupport
import TestSupport
import Testing

@testable import Documents
@testable import RowanSteps

struct MatchingTests {
    private func isLooselySame(_ one: String, _ other: String) -> Bool {
        let loose = LooseText()
        return one.withBytes { Array(loose.key(of: $0)) }
            == other.withBytes { Array(loose.key(of: $0)) }
    }

    @Test(arguments: [
        ("Acme Ltd", "ACME LTD."), ("Café Noir", "cafe\u{301}  noir"), ("Coca-Cola", "CocaCola"),
        ("Straße", "STRASSE"), ("Łódź", "Lodz"),
        ("Søren Æbø", "soren aebo"), ("O’Neil", "ONeil"), ("ΟΔΟΣ", "οδός"),
        ("555-1234", "555 1234"), ("ＡＢＣ", "abc"),
    ])
    func theseAreLooselyTheSame(one: String, other: String) { #expect(isLooselySame(one, other)) }

    @Test(arguments: [
        ("1.5", "15"), ("-5", "5"), ("C#", "C"), ("C++", "C"), ("-", "?"), ("は", "ば"),
        ("кий", "кии"), ("कम", "कुम"),
    ])
    func theseAreNot(one: String, other: String) { #expect(!isLooselySame(one, other)) }

    private func lookUp(_ ours: [String], in theirs: [String], _ matching: Matching) throws -> (
        found: [String], proposal: Proposal
    ) {
        var run = try StepRun("n,name\n" + ours.map { "1,\($0)\n" }.joined())
        let other = try EditedFile("firm,same\n" + theirs.map { "\($0),\($0)\n" }.joined()).table
            .ref
        let proposal = try run.take(
            LookUp(
                in: other, on: [KeyPair(1, equals: "firm")], taking: ["same"], matching: matching,
                skipsAmbiguous: true))
        return (try run.table.cells().map { $0[2] }, proposal)
    }

    @Test func anExactLookUpSaysHowManyMoreWouldMatchLoosely() throws {
        let (found, proposal) = try lookUp(["Acme", "acme.", "Bolt"], in: ["Acme"], Matching())
        #expect(found == ["Acme", "", ""])
        #expect(proposal.findings.last?.message == "1 more row would match loosely: “acme.”")
    }

    @Test func similarKeysAreSlipsAndNeverOtherNumbersOrLetters() throws {
        let ours = [
            "Bostn", "Smith John", "Jonh Smihtson Ltd", "Route 66", "Block A", "Bath", "Marta",
        ]
        let theirs = [
            "Boston", "John Smith", "John Smithson Ltd", "Route 67", "Block B", "Bach", "Maria",
            "Marty",
        ]
        #expect(
            try lookUp(ours, in: theirs, Matching(.similar)).found == [
                "Boston", "John Smith", "John Smithson Ltd", "", "", "", "",
            ])
    }

    @Test func onlyApprovedMatchesCountAndOnlyNewOnesAreAskedAbout() throws {
        var matching = Matching(.similar)
        matching.approved = ["Bostn": "Boston"]
        matching.declined = ["Parks"]
        let (found, proposal) = try lookUp(
            ["bostn", "Parks", "Londn"], in: ["Boston", "Paris", "London"], matching)
        #expect(found == ["Boston", "", ""])
        #expect(
            proposal.findings.first { $0.kind == .unapproved }?.message
                == "1 similar value is left as it is until you approve it: “Londn” → “London”")
    }

    @Test(arguments: [(Matching.Mode.exact, 4), (.loose, 3), (.similar, 2)])
    func duplicatesGoByTheMatching(mode: Matching.Mode, count: Int) throws {
        var run = try StepRun("city,n\nBoston,1\nBOSTON.,2\nBostn,3\nYork,4\n")
        try run.take(RemoveDuplicates(by: [0], matching: Matching(mode)))
        #expect(run.table.rowCount == count)
    }

    @Test func aChainOfSlipsDoesNotJoinItsEnds() throws {
        var run = try StepRun(
            "city,n\n"
                + ["Boston", "Boston", "Boston", "Bolton", "Bolton", "Dolton"].map { $0 + ",1\n" }
                .joined())
        try run.take(MergeValues(in: 0, nil))
        #expect(try run.table.cells().last?[0] == "Dolton")
    }

    @Test(arguments: 0..<4) func misspellingsAreThoseThatComparingEveryPairFinds(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let letters = Array("abcdefg".utf8)
        var texts: [[UInt8]] = (0..<80).map { _ in
            (0..<random.number(4...16)).map { _ in random.pick(letters) }
        }
        for var text in texts {
            for _ in 0..<random.number(1...3) where text.count > 2 {
                let place = random.number(0...text.count - 2)
                switch random.number(0...3) {
                case 0: text.remove(at: place)
                case 1: text.insert(random.pick(letters), at: place)
                case 2: text[place] = random.pick(letters)
                default: text.swapAt(place, place + 1)
                }
            }
            texts.append(text)
        }
        func distance(_ one: [UInt8], _ other: [UInt8]) -> Int {
            var cost = (0...one.count).map { row in (0...other.count).map { row + $0 } }
            for row in 1...one.count {
                for column in 1...other.count {
                    cost[row][column] = min(
                        cost[row - 1][column] + 1, cost[row][column - 1] + 1,
                        cost[row - 1][column - 1] + (one[row - 1] == other[column - 1] ? 0 : 1))
                    guard row > 1, column > 1, one[row - 1] == other[column - 2],
                        one[row - 2] == other[column - 1]
                    else { continue }
                    cost[row][column] = min(cost[row][column], cost[row - 2][column - 2] + 1)
                }
            }
            return cost[one.count][other.count]
        }
        texts = Array(Set(texts))
        var index = Misspellings()
        for text in texts { text.withUnsafeBufferPointer { index.add($0) } }
        let expected = texts.indices.flatMap { one in
            (0..<one).filter { other in
                let length = max(texts[one].count, texts[other].count)
                return distance(texts[one], texts[other]) <= (length < 5 ? 0 : length < 12 ? 1 : 2)
            }.map { [one, $0] }
        }
        #expect(expected.count > 20)
        #expect(
            try Set(index.pairs(progress: WorkProgress()).map { [$0.text, $0.other] })
                == Set(expected))
    }
}
