import RowanPlans
import RowanSQL
import RowanTables
import TestSupport
import Testing

/// The text that the one writer gives in each dialect. That it means the right thing is tested on the engines themselves.
struct SQLWriterTests {
    /// A dialect with placeholders, and the defaults for the rest.
    private struct Binding: SQLDialect {
        func placeholder(_ number: Int) -> String? { "$\(number)" }
        func value(_ constant: String, spelled text: String, for column: SQLColumn) -> String {
            constant
        }
        func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String {
            "filled(\(text))"
        }
        func match(_ text: String, pattern: String) -> String { "\(text) ~ \(pattern)" }
        func sum(of expression: String, in column: SQLColumn) -> String { "sum(\(expression))" }

        func clockComparison(of column: SQLColumn, _ kind: Filter.Comparison, _ value: String)
            -> String
        {
            column.comparison(kind.rawValue, value)
        }
    }

    private static let types: [(String, ColumnType)] = [
        ("id", .integer), ("na\"me", .text), ("at", .datetime),
    ]

    private var binding: SQLWriter {
        var relation = SQLRelation(
            schema: "s", name: "t",
            columns: Self.types.map { SQLColumn(name: $0, type: $1, typeName: "", isOrdered: true) }
        )
        relation.key = [0]
        relation.isSeekable = true
        return SQLWriter(relation, in: Binding())
    }

    private var table: any Table {
        BatchTable(
            RecordBatch(firstRow: 0),
            schema: Schema(Self.types.map { Column(name: $0, declaredType: $1) }))
    }

    @Test(arguments: [
        (Filter(0, .compares(.greater, "1,200")), #""id" > $1"#, ["1200"]),
        (Filter(0, .compares(.equal, "n/a")), #""id" = $1"#, ["n/a"]),
        (
            Filter(1, .compares(.notEqual, "'; --")), #"NOT coalesce("na""me" = $1, false)"#,
            ["'; --"]
        ),
        (Filter(1, .compares(.less, "b")), #""na""me" < $1 AND filled("na""me")"#, ["b"]),
        (Filter(1, .matches("^a")), #""na""me" ~ $1"#, ["^a"]),
        (
            Filter(2, .compares(.equal, "2024-02")),
            #""at" >= DATE '2024-02-01' AND "at" < DATE '2024-03-01'"#, []
        ),
        (Filter(2, .compares(.atMost, "9999-12-31")), #""at" < DATE '10000-01-01'"#, []),
    ])
    func valuesAreBoundAndNamesAreQuoted(filter: Filter, text: String, values: [String]) throws {
        var writer = binding
        let condition = try writer.condition(filter)
        #expect(condition == text)
        #expect(writer.statement(condition).values == values)
    }

    @Test func aPageStartsAfterTheLastKey() throws {
        var writer = binding
        let statement = try writer.page(of: Query(), size: 10, after: ["7"])
        #expect(
            statement.text.hasSuffix("WHERE (\"id\") > ($1)\nORDER BY \"s\".\"t\".\"id\"\nLIMIT 10")
        )
        #expect(statement.values == ["7"])
    }

    @Test func aViewIsShownWithItsValuesInItsText() throws {
        var query = Query(
            search: Search(TextPattern("o'")), filter: Filter(0, .compares(.atLeast, "5")))
        query.filters.append(Filter(2, .compares(.greater, "2024")))
        query.sort = [SortColumn(1, isDescending: true)]
        query.columns = [1, 0]
        #expect(
            try shownSQL(of: table, for: query) == """
                SELECT "na""me", id
                FROM t
                WHERE id >= 5
                    AND "at"::DATE >= DATE '2025-01-01'
                    AND greatest(UNPACK(strpos(lower(COLUMNS(*)::VARCHAR), lower('o\'\'\')) > 0))
                ORDER BY "na""me" COLLATE en DESC
                """)
    }

    @Test func whatSQLCannotSayIsRefused() {
        #expect(
            failure { _ = try shownSQL(of: table, for: Query(filter: Filter(0, .isMisfit))) }
                .hasSuffix("cannot be written as SQL"))
        #expect(
            failure {
                _ = try shownSQL(of: table, for: Query(filter: Filter(0, .compares(.less, "soon"))))
            }.contains("is not a number"))
    }
}
