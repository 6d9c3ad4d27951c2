/// One job of the matrix, as Rowan and each of its peers words it. The table is `t`, and `other` has a `label` for each `key`.
struct MatrixJob {
    /// What selects it on the command line.
    let name: String
    let title: String
    /// `FILE` and `OTHER` stand for the two tables' paths.
    let rowan: [String]
    /// For DuckDB. `RAW` is the table with all its cells as texts.
    let sql: String
    /// An expression for a lazy frame. `raw` is like `RAW`.
    let polars: String
    /// Nil where sqlite3 cannot do the job.
    var sqlite: String?
    var output: String = "csv"
    /// Whether the order of its rows is part of the answer.
    var isOrdered: Bool = true
    /// Whether it is a step of `rowan edit`, which adds columns only to text.
    var isStep: Bool { rowan[0] == "edit" }

    private init(
        _ name: String, _ title: String, _ rowan: [String], sql: String, polars: String,
        sqlite: String? = "", output: String = "csv", isOrdered: Bool = true
    ) {
        self.name = name
        self.title = title
        self.rowan = rowan
        self.sql = sql
        self.polars = polars
        self.sqlite = sqlite == "" ? sql : sqlite
        self.output = output
        self.isOrdered = isOrdered
    }

    static let all: [MatrixJob] = questions + totals + conversions + steps

    private static let questions = [
        MatrixJob(
            "search", "Search all cells", ["export", "FILE", "--search", "harbour", "--count"],
            sql:
                "SELECT count(*) FROM RAW WHERE contains(lower(concat_ws('|', *COLUMNS(*))), 'harbour')",
            polars:
                "raw.filter(pl.any_horizontal(pl.all().cast(str).str.contains('(?i)harbour'))).select(pl.len())",
            sqlite: "SELECT count(*) FROM t WHERE ANY_COLUMN LIKE '%harbour%'"),
        MatrixJob(
            "regex", "Regular expression",
            ["export", "FILE", "--where", "note matches gate [1-4][0-9]7$", "--count"],
            sql: "SELECT count(*) FROM t WHERE regexp_matches(note, 'gate [1-4][0-9]7$')",
            polars: "t.filter(c.note.str.contains('gate [1-4][0-9]7$')).select(pl.len())",
            sqlite: "SELECT count(*) FROM t WHERE note REGEXP 'gate [1-4][0-9]7$'"),
        MatrixJob(
            "filter", "Filter, and write the rows", ["export", "FILE", "--where", "amount < 50"],
            sql: "SELECT * FROM t WHERE amount < 50", polars: "t.filter(c.amount < 50)"),
        MatrixJob(
            "sort", "Sort, and write all", ["export", "FILE", "--sort", "amount"],
            sql: "SELECT * FROM t ORDER BY amount, id",
            polars: "t.sort('amount', maintain_order=True)"),
        MatrixJob(
            "top", "Top ten", ["export", "FILE", "--sort", "amount:desc", "--limit", "10"],
            sql: "SELECT * FROM t ORDER BY amount DESC, id LIMIT 10",
            polars: "t.sort('amount', 'id', descending=[True, False]).head(10)"),
    ]

    private static let totals = [
        MatrixJob(
            "groups", "Sum and mean of many groups",
            ["pivot", "FILE", "--by", "key", "--total", "sum:amount", "--total", "mean:amount"],
            sql: "SELECT key, sum(amount), avg(amount) FROM t GROUP BY 1 ORDER BY 1",
            polars:
                "t.group_by('key').agg(s=c.amount.sum(), m=c.amount.cast(float).mean()).sort('key')",
            isOrdered: false),
        MatrixJob(
            "months", "Filtered sum by month",
            [
                "pivot", "FILE", "--where", "quantity > 2", "--by", "time:month", "--total",
                "sum:amount",
            ],
            sql:
                "SELECT strftime(month, '%Y-%m'), total FROM (SELECT date_trunc('month', time::DATE) AS month, sum(amount) AS total FROM t WHERE quantity > 2 GROUP BY 1) ORDER BY 1",
            polars:
                "t.filter(c.quantity > 2).group_by(month).agg(c.amount.sum()).sort('time').with_columns(c.time.cast(str).str.head(7))",
            sqlite: "SELECT substr(time, 1, 7), sum(amount) FROM t WHERE quantity > 2 GROUP BY 1"),
        MatrixJob(
            "median", "Median by group",
            ["pivot", "FILE", "--by", "category", "--total", "median:amount"],
            sql: "SELECT category, median(amount::DOUBLE) FROM t GROUP BY 1 ORDER BY 1",
            polars: "t.group_by('category').agg(c.amount.cast(float).median()).sort('category')",
            sqlite: nil,
            isOrdered: false),
        MatrixJob(
            "distinct", "Distinct by group",
            ["pivot", "FILE", "--by", "category", "--total", "distinct:key"],
            sql: "SELECT category, count(DISTINCT key) FROM t GROUP BY 1 ORDER BY 1",
            polars: "t.group_by('category').agg(c.key.n_unique()).sort('category')",
            isOrdered: false),
        MatrixJob(
            "join", "SQL join", ["sql", join, "t=FILE", "other=OTHER"], sql: join,
            polars: "t.join(other, on='key').group_by('label').agg(c.amount.sum()).sort('label')",
            sqlite: nil),
    ]

    private static let join =
        "SELECT label, sum(amount) FROM t JOIN other USING (key) GROUP BY 1 ORDER BY 1"

    private static let conversions = [
        MatrixJob(
            "to-jsonl", "Write JSON Lines", ["export", "FILE", "--to", "jsonl"],
            sql: "SELECT * FROM t",
            polars: "t", sqlite: nil, output: "jsonl"),
        MatrixJob(
            "to-parquet", "Write Parquet", ["export", "FILE", "--to", "parquet"],
            sql: "SELECT * FROM t",
            polars: "t", sqlite: nil, output: "parquet"),
    ]

    private static let steps = [
        MatrixJob(
            "dedupe", "Remove duplicates", ["edit", "FILE", "--dedupe", "key,category", "-o", "-"],
            sql: "FROM t WHERE id IN (SELECT min(id) FROM t GROUP BY key, category)",
            polars: "t.unique(['key', 'category'], keep='first', maintain_order=True)",
            isOrdered: false),
        MatrixJob(
            "compute", "Compute",
            ["edit", "FILE", "--compute", "total=amount * quantity", "-o", "-"],
            sql: "SELECT *, amount * quantity FROM t",
            polars: "t.with_columns(total=c.amount * c.quantity)"),
        MatrixJob(
            "upper", "Upper case", ["edit", "FILE", "--case", "note=upper", "-o", "-"],
            sql: "SELECT * REPLACE (upper(note) AS note) FROM t",
            polars: "t.with_columns(c.note.str.to_uppercase())"),
        MatrixJob(
            "split", "Split", ["edit", "FILE", "--split", "note= gate ", "-o", "-"],
            sql:
                "SELECT BEFORE_NOTE, note, split_part(note, ' gate ', 1), split_part(note, ' gate ', 2) AFTER_NOTE FROM t",
            polars:
                "t.with_columns(p=c.note.str.split_exact(' gate ', 1)).select(*names[:names.index('note') + 1], 'p', *names[names.index('note') + 1:]).unnest('p')"
        ),
        MatrixJob(
            "lookup", "Look up",
            ["edit", "FILE", "--lookup", "OTHER", "--on", "key=key", "--take", "label", "-o", "-"],
            sql: "SELECT t.*, label FROM t LEFT JOIN other USING (key)",
            polars: "t.join(other, on='key', how='left', maintain_order='left')", isOrdered: false),
    ]
}
