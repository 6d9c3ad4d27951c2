/// What the words in a row's cells say of it: that it is a total, say, and of what.
struct RowLabel {
    /// From the weakest sign that a row is no record to the strongest.
    enum Role: Comparable {
        /// A word that says nothing, such as "grand" or "of".
        case filler
        /// Something that is added to a total or follows from it, such as a tax. It may just as well name a record.
        case adjustment
        /// A balance, or a figure that describes all the records.
        case summary
        /// It makes a balance one that is carried over from other rows: "opening", say.
        case carried
        case mean
        /// A word such as "all", which names a total only where the arithmetic leaves no doubt.
        case whole
        case total
    }

    private static let longestCell = 80
    /// A word such as "all" or "mean" says nothing in a longer name.
    private static let mostWordsOfWeakLabel = 3

    private static let wordsByRole: [Role: String] = [
        .filler: "grand sub for of the brought carried sous général general générale geral за по",
        .adjustment:
            "tax vat gst mwst ust tva iva btw moms ндс shipping delivery postage discount rabatt tip fee due paid net gross netto brutto profit difference min max minimum maximum count",
        .summary:
            "summary median std stdev stddev deviation variance balance saldo kontostand solde остаток",
        .carried:
            "forward fwd forwarded opening closing beginning ending anfangssaldo endsaldo übertrag",
        .mean:
            "average avg mean mittelwert durchschnitt moyenne promedio media média gemiddelde среднее 平均 평균",
        .whole:
            "all overall world both result ergebnis alle zusammen ensemble tous todos tutti alt alla все",
        .total:
            "total totals subtotal subtotals grandtotal sum summe zwischensumme gesamt gesamtsumme gesamtergebnis insgesamt totaal subtotaal eindtotaal totale subtotale totales totaux totalt totali summa somme soma suma razem ogółem celkem spolu ukupno összesen yhteensä kokku toplam jumlah tổng итого итог всего усього всього разом общо σύνολο المجموع الإجمالي รวม कुल 合計 小計 総計 總計 計 合计 小计 总计 합계 소계 총계 계",
    ]

    /// By the hash of a word. Only ASCII is lowered as it is hashed, so each word is there in every case.
    private static let roles: [UInt64: Role] = wordsByRole.reduce(into: [:]) { roles, entry in
        for word in entry.value.split(separator: " ") {
            for form in [
                String(word), word.uppercased(), word.prefix(1).uppercased() + word.dropFirst(),
            ] {
                roles[form.utf8.reduce(0, mix)] = entry.key
            }
        }
    }

    /// The words that name a balance which is carried over by themselves.
    private static let compounds: Set<UInt64> = Set(
        ["Anfangssaldo", "Endsaldo", "Übertrag"].map { $0.utf8.reduce(0, mix) })

    private static let subtotalWords: Set<UInt64> = Set(
        ["Subtotal", "Zwischensumme", "Subtotaal", "Subtotale", "小計", "小计", "소계"].map {
            $0.utf8.reduce(0, mix)
        })

    /// Most words are in no list, and this tells that without a look-up.
    private static let isListed: [Bool] = roles.keys.reduce(
        into: Array(repeating: false, count: 4096)
    ) {
        $0[Int($1 >> 52)] = true
    }

    private(set) var role: Role = .filler
    /// The hash of the word that gave it its role.
    private(set) var word: UInt64 = 0
    /// The place of that word's cell.
    private(set) var column = 0
    /// A hash of all the other words. "North" and "Total for North" have the same, and "Grand total" has zero.
    private(set) var subject: UInt64 = 0

    /// Whether a cell says just "Closing balance", "Carried forward" or the like.
    private(set) var isBalance = false

    init() {}

    init(of row: SampleRow) {
        for (column, cell) in row.cells.enumerated() {
            cell.text.withUnsafeBufferPointer { add($0, column: column) }
        }
    }

    /// Whether arithmetic that agrees would make its row a total.
    var claimsTotal: Bool { role >= .mean }

    /// Whether it says just "Subtotal", which no firm is called.
    var isUnmistakable: Bool { subject == 0 && Self.subtotalWords.contains(word) }

    /// The label of a row that holds the result of a formula, which says as much as "all" does.
    var asResult: RowLabel {
        var label = self
        label.role = max(role, .whole)
        return label
    }

    /// Numbers, dates and long texts add nothing.
    mutating func add(_ cell: UnsafeBufferPointer<UInt8>, column: Int) {
        guard cell.count <= Self.longestCell, let last = cell.last, let first = cell.first,
            !last.isDigit || first.isLetter || first >= 0x80, !Self.isAmount(cell)
        else { return }
        let before = self
        var hash: UInt64 = 0
        var counts = (words: 0, listed: 0)
        for index in 0...cell.count {
            if index < cell.count,
                cell[index].isLetter || cell[index].isDigit || cell[index] >= 0x80
            {
                hash = Self.mix(hash, cell[index])
            } else if hash != 0 {
                counts.words += 1
                if add(word: exchange(&hash, with: 0), column: column) { counts.listed += 1 }
            }
        }
        if role == .carried, before.role < .carried {
            isBalance =
                counts.listed == counts.words && (counts.words > 1 || Self.compounds.contains(word))
        }
        if role < .total, counts.words > Self.mostWordsOfWeakLabel, !isBalance,
            role > max(before.role, .carried)
        {
            role = before.role
            word = before.word
            self.column = before.column
        }
        // Chinese, Japanese and Korean put the sign for a total right after the name of its group.
        if last >= 0x80, role < .whole,
            ["計", "计", "계"].contains(where: { cell.suffix(3).elementsEqual($0.utf8) })
        {
            role = .whole
            self.column = column
        }
    }

    /// Whether a cell has digits, and no more besides than a sign, a percent sign or a currency.
    private static func isAmount(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        !cell[0].isLetter && cell.contains(where: \.isDigit) && !cell.contains(where: \.isLetter)
            && cell.count { $0 >= 0x80 } < 6
    }

    /// Returns whether the word is in any list.
    private mutating func add(word hash: UInt64, column: Int) -> Bool {
        guard Self.isListed[Int(hash >> 52)], let found = Self.roles[hash] else {
            subject &+= hash
            return false
        }
        if (.adjustment ... .carried).contains(found) { subject &+= hash }
        if found > role {
            role = found
            word = hash
            self.column = column
        }
        return true
    }

    private static func mix(_ hash: UInt64, _ byte: UInt8) -> UInt64 {
        (hash ^ UInt64(byte.lowercased)) &* 0x9E37_79B9_7F4A_7C15 &+ 1
    }
}
