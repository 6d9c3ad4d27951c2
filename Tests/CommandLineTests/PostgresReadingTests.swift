import Foundation
import TestSupport
import Testing

@Suite(.serialized) struct PostgresReadingTests {
    /// The exported ids with commas between them, or else the error.
    private func ids(at address: String, _ words: String...) throws -> String {
        let run = try rowan(["export", address, "--columns", "id"] + words)
        return run.output.split(whereSeparator: \.isNewline).dropFirst().joined(separator: ",")
            + run.errors
    }

    @Test func readingAViewCannotWrite() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE jobs(id int); INSERT INTO jobs VALUES (1);
            CREATE FUNCTION claim() RETURNS SETOF jobs LANGUAGE sql AS 'DELETE FROM jobs RETURNING *';
            CREATE VIEW claimed AS TABLE jobs UNION SELECT * FROM claim()
            """)
        for command in [["info"], ["export"], ["pivot", "--by", "id", "--total", "count"]] {
            let run = try rowan(command + [server.address, "--table", "claimed"])
            #expect(run.errors.contains("read-only transaction"))
        }
        #expect(try server.query("TABLE jobs") == "1")
    }

    @Test func everyStatementIsInATransactionAndNoSettingOutlastsIt() throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY); INSERT INTO t VALUES (1)")
        let statements = try server.statements { _ = try rowan("export", server.address) }
        var isOpen = false
        for statement in statements {
            #expect(isOpen != statement.hasPrefix("BEGIN READ ONLY"), "\(statement)")
            #expect(!statement.contains(/SET |, false\)/))
            isOpen = statement != "ROLLBACK"
        }
        #expect(statements.contains { $0.hasPrefix("SELECT \"id\"") })
    }

    @Test func filtersHoldAtTheEndsOfTime() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY, day date, at timestamp, zoned timestamptz);
            INSERT INTO t SELECT id, v::date, v::timestamp, v::timestamptz FROM (VALUES (1, '-infinity'), (2, '0001-01-01'), (3, '2024-03-01'),
                (4, '9999-12-31 23:59:59.999999'), (5, '10000-01-01'), (6, 'infinity')) AS given(id, v)
            """)
        let answers = [
            "= 9999-12-31": "4", "!= 9999-12-31": "1,2,3,5,6", "<= 9999-12-31": "1,2,3,4",
            "> 9999-12-31": "5,6", "= 9999-12": "4", "= 10000-01-01": "5", "= 9999": "4",
            "= 0001-01-01": "2",
            "< 2024-03-01 10:00": "1,2,3", "= 2024-03-01T02:00:00+02:00": "3", "= infinity": "6",
        ]
        for column in ["day", "at", "zoned"] {
            for (test, answer) in answers {
                #expect(
                    try ids(at: server.address, "--where", "\(column) \(test)") == answer,
                    "\(column) \(test)")
            }
        }
    }

    @Test func aCellOfWhiteSpaceIsEmptyInAnyEncoding() throws {
        let server = try PostgresCluster(
            #"""
            CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
            CREATE TABLE t(id int PRIMARY KEY, note text COLLATE caseless);
            INSERT INTO t VALUES (1, NULL), (2, ''), (3, E' \t\r\n'), (4, U&'\00A0\2003\202F\3000'), (5, U&'\00A0\00E9'), (6, ' a')
            """#)
        #expect(try ids(at: server.address, "--where", "note =") == "1,2,3,4")
        #expect(try ids(at: server.address, "--where", "note !=") == "5,6")
        #expect(try ids(at: server.address, "--where", "note < z") == "5,6")
        #expect(try ids(at: server.address, "--search", "é") == "5")
        #expect(
            try rowan("pivot", server.address, "--total", "count:note").output.hasSuffix(
                "\r\n2\r\n"))

        try server.query("CREATE DATABASE old ENCODING 'WIN1252' LOCALE 'C' TEMPLATE template0")
        let old = "postgresql://owner@127.0.0.1:\(server.port)/old"
        let table =
            "CREATE TABLE t AS SELECT * FROM (VALUES (1, chr(160)), (2, chr(133))) AS given(id, note)"
        _ = try Program(["psql", "-X", old, "-c", table])
        #expect(try ids(at: old, "--where", "note =") == "1")
    }

    @Test(arguments: [
        ("extra.citext", "CASE n % 2 WHEN 0 THEN upper(md5(n::text)) ELSE md5(n::text) END"),
        ("extra.ltree", "('a' || n % 7 || '.b' || n)::extra.ltree"),
        ("pair", "ROW(n % 7, n)::pair"), ("int[]", "ARRAY[n % 7, n]"), ("real", "n / 7.0"),
        ("level", "(enum_range(NULL::size))[n % 2 + 1]"),
    ])
    func everyRowIsReachedWhateverTheKeysType(type: String, value: String) throws {
        let server = try PostgresCluster(
            """
            CREATE SCHEMA extra; CREATE EXTENSION citext SCHEMA extra; CREATE EXTENSION ltree SCHEMA extra;
            CREATE TYPE pair AS (a int, b int); CREATE TYPE size AS ENUM ('small', 'large'); CREATE DOMAIN level AS size NOT NULL;
            CREATE TABLE t(k \(type), id int, note text, PRIMARY KEY (k, id));
            INSERT INTO t SELECT \(value), n, 'x' FROM generate_series(1, 1300) n
            """)
        #expect(try rowan("edit", server.address, "--case", "note=upper").status == 0)
        #expect(try server.query("SELECT count(*) FROM t WHERE note = 'X'") == "1300")
    }

    @Test func aFilterGoesByTheOperatorsOfTheColumnsType() throws {
        let server = try PostgresCluster(
            """
            CREATE SCHEMA extra; CREATE EXTENSION citext SCHEMA extra;
            CREATE TABLE t(id int PRIMARY KEY, name extra.citext); INSERT INTO t VALUES (1, 'a'), (2, 'B'), (3, 'c')
            """)
        #expect(try ids(at: server.address, "--where", "name > a") == "2,3")
        #expect(try ids(at: server.address, "--where", "name != b") == "1,3")
    }

    @Test func aTypeWhoseSchemaIsForbiddenGoesByItsText() throws {
        let server = try PostgresCluster(
            """
            CREATE SCHEMA extra; CREATE EXTENSION citext SCHEMA extra; CREATE USER ann PASSWORD 'key';
            CREATE TABLE t(id int, name extra.citext PRIMARY KEY); INSERT INTO t VALUES (1, 'a'), (2, 'B'), (3, 'c'); GRANT ALL ON t TO ann
            """)
        let address = server.address(of: "ann:key")
        #expect(try ids(at: address, "--sort", "name") == "2,1,3")
        #expect(try ids(at: address, "--where", "name > a") == "3")
        #expect(try rowan("edit", address, "--set", "2:name=D").status == 0)
    }

    @Test func aLongViewOfTheClockCanBeCompared() throws {
        let server = try PostgresCluster(
            "CREATE VIEW v AS SELECT n, clock_timestamp() AS at FROM generate_series(1, 1200) n")
        let run = try rowan(
            "diff", server.address, server.address, "--table", "v", "--ignore", "at")
        #expect(run.status == 0, "\(run.errors)")
    }

    @Test func sortingAKeyDownwardsReadsItsIndex() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 50000); ANALYZE;
            ALTER DATABASE postgres SET session_preload_libraries = auto_explain;
            ALTER DATABASE postgres SET auto_explain.log_min_duration = 0
            """)
        #expect(try ids(at: server.address, "--sort", "id:desc", "--limit", "2") == "50000,49999")
        #expect(try server.log.contains("Scan Backward using t_pkey"))
        #expect(try !server.log.contains("Seq Scan on t "))
    }

    @Test(arguments: [
        "trino://ann@127.0.0.1:PORT/c?ssl=true&accessToken=hush", "trino://127.0.0.1:PORT/c?hush",
        "trino://127.0.0.1:PORT/c;token=hush",
        "postgresql://owner@127.0.0.1:PORT/postgres?token=hush",
    ])
    func noMessageShowsAToken(address: String) throws {
        let server = try PostgresCluster()
        let run = try rowan("info", address.replacing("PORT", with: String(server.port)))
        #expect(run.errors.contains(/A Trino address takes|invalid connection option/))
        #expect(!run.errors.contains("hush"))
    }

    /// Each has three values in the server's order, which is not that of their text.
    @Test func rangesListsAndJSONGoByTheirTypes() throws {
        let types = [
            "int4range": ["[2,3)", "[9,20)", "[10,20)"], "jsonb": ["2", "9", "10"],
            "int[]": ["{2}", "{9}", "{10}"], "pair": ["(2,a)", "(9,a)", "(10,a)"],
            "counts": ["{2}", "{9}", "{10}"], "pg_lsn": ["2/0", "9/0", "10/0"],
        ]
        let server = try PostgresCluster(
            "CREATE TYPE pair AS (a int, b text); CREATE DOMAIN counts AS int[]")
        for (type, values) in types {
            try server.query(
                """
                DROP TABLE IF EXISTS t; CREATE TABLE t(id int PRIMARY KEY, v \(type));
                INSERT INTO t VALUES (1, '\(values[1])'), (2, '\(values[2])'), (3, '\(values[0])'), (4, NULL)
                """)
            #expect(try ids(at: server.address, "--sort", "v") == "3,1,2,4", "\(type)")
            #expect(try ids(at: server.address, "--where", "v > \(values[1])") == "2", "\(type)")
            #expect(
                try ids(at: server.address, "--where", "v != \(values[1])") == "2,3,4", "\(type)")
            #expect(
                try rowan("pivot", server.address, "--total", "max:v").errors.contains(
                    "Only the server knows the order"), "\(type)")
        }
    }

    @Test func aTypeWithNoOrderGoesByItsText() throws {
        let server = try PostgresCluster(
            """
            CREATE TYPE spot AS (at point); CREATE TABLE t(id int, a json, b json[], c spot);
            INSERT INTO t VALUES (1, '2', '{2}', ROW('2,2')), (2, '1', '{1}', ROW('1,1'))
            """)
        for column in ["a", "b", "c"] {
            #expect(try ids(at: server.address, "--sort", column) == "2,1")
        }
    }

    @Test func anExtremeTimeIsTheServersOrIsRefused() throws {
        let server = try PostgresCluster(
            "ALTER DATABASE postgres SET timezone = 'America/New_York'")
        let cases = [
            ("timestamptz", "0001-01-01 12:00Z", "min"), ("timestamptz", "1800-01-01", "min"),
            ("timestamp", "12000-01-01", "max"), ("timestamp", "0044-03-15 BC", "min"),
            ("date", "0044-03-15 BC", "min"), ("date", "2044-03-15 BC", "min"),
            ("timestamp", "2044-03-15 BC", "min"), ("date", "12000-01-01", "max"),
        ]
        for (type, value, function) in cases {
            try server.query(
                """
                DROP TABLE IF EXISTS t; CREATE TABLE t(v \(type));
                INSERT INTO t VALUES ('\(value)'), ('2024-01-01')
                """)
            let run = try rowan("pivot", server.address, "--total", function + ":v")
            let extreme = try server.query("SELECT \(function)(v) FROM t")
            #expect(run.errors.contains("cannot put “\(extreme)” in order"), "\(run.output)")
            #expect(run.output.isEmpty)
        }
    }

    @Test func scalarsOfJSONAreExportedAsTheyAre() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY, j jsonb);
            INSERT INTO t VALUES (1, '1'), (2, '"s"'), (3, 'true'), (4, 'null'), (5, '[1]'), (6, '"NaN"')
            """)
        let expected = try server.query("SELECT to_json(t) FROM t ORDER BY id") + "\n"
        #expect(try rowan("export", server.address, "--to", "jsonl").output == expected)
        #expect(try rowan("sql", "TABLE t", server.address, "--to", "jsonl").output == expected)
    }
}
