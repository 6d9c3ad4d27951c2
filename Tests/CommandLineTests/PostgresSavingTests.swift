import Foundation
import TestSupport
import Testing

@Suite(.serialized) struct PostgresSavingTests {
    private static let user = """
        CREATE USER ann PASSWORD 'key'; ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO ann;
        """
    private static let parent = """
        CREATE TABLE parent(id int PRIMARY KEY, code int UNIQUE, twice int GENERATED ALWAYS AS (code * 2) STORED UNIQUE);
        INSERT INTO parent VALUES (1, 1), (2, 2);
        """
    private static let cascade = """
        CREATE TABLE child(id int REFERENCES parent ON DELETE CASCADE); INSERT INTO child VALUES (1);
        """
    private static let sweep = """
        CREATE TABLE child(id int); INSERT INTO child VALUES (1);
        CREATE FUNCTION sweep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM child; RETURN NULL; END';
        """

    @Test func aUserWhoMayOnlyReadSavesNothing() throws {
        let server = try PostgresCluster(
            Self.user + Self.parent + "ALTER USER ann SET default_transaction_read_only = on")
        let run = try rowan("edit", server.address(of: "ann:key"), "--delete", "1", "--force")
        #expect(run.errors.contains("default_transaction_read_only"))
        #expect(try server.query("SELECT count(*) FROM parent") == "2")
    }

    @Test(arguments: [
        (parent + cascade + "ALTER TABLE child ENABLE ROW LEVEL SECURITY", "--delete=1"),
        (parent + cascade + "REVOKE ALL ON child FROM ann", "--delete=1"),
        (
            """
            CREATE TABLE parent(id int PRIMARY KEY) PARTITION BY LIST (id); CREATE TABLE part PARTITION OF parent DEFAULT;
            CREATE TABLE child(id int REFERENCES part ON DELETE SET NULL); INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1)
            """, "--delete=1"
        ),
        (
            parent + """
                CREATE TABLE child(id int) PARTITION BY LIST (id); CREATE TABLE part PARTITION OF child DEFAULT;
                ALTER TABLE part ADD FOREIGN KEY (id) REFERENCES parent ON UPDATE CASCADE; INSERT INTO child VALUES (1)
                """, "--set=1:id=7"
        ),
        (
            parent
                + "CREATE TABLE child(id int REFERENCES parent(twice) ON UPDATE CASCADE); INSERT INTO child VALUES (2)",
            "--set=1:code=7"
        ),
        (
            parent + sweep
                + "CREATE TRIGGER t AFTER INSERT OR UPDATE ON parent EXECUTE FUNCTION sweep()",
            "--set=1:code=7"
        ),
        (
            parent + sweep
                + "CREATE CONSTRAINT TRIGGER t AFTER DELETE ON parent DEFERRABLE FOR EACH ROW EXECUTE FUNCTION sweep()",
            "--delete=1"
        ),
        (
            parent + sweep + "CREATE RULE r AS ON DELETE TO parent DO ALSO DELETE FROM child",
            "--delete=1"
        ),
    ])
    func noOtherRowChangesUnasked(schema: String, step: String) throws {
        let server = try PostgresCluster(Self.user + schema)
        let edit = ["edit", server.address(of: "ann:key"), "--table", "parent", step]
        let before = try server.query("SELECT count(*), sum(id) FROM child")
        #expect(try rowan(edit).errors.contains("also delete or change 1 row of public.child"))
        #expect(try server.query("SELECT count(*), sum(id) FROM child") == before)
        #expect(try rowan(edit + ["--force"]).status == 0)
        #expect(try server.query("SELECT count(*), sum(id) FROM child") != before)
    }

    @Test func aTriggerThatTruncatesIsAskedAbout() throws {
        let server = try PostgresCluster(
            Self.parent + Self.sweep.replacing("DELETE FROM", with: "TRUNCATE")
                + "CREATE TRIGGER t AFTER DELETE ON parent EXECUTE FUNCTION sweep()")
        let run = try rowan("edit", server.address, "--table", "parent", "--delete", "1")
        #expect(run.errors.contains("may also delete or change rows of public.child"))
        #expect(try server.query("TABLE child") == "1")
    }

    @Test func theQuestionCountsTheRowsOfEveryBatch() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE parent(id int PRIMARY KEY, note text); INSERT INTO parent SELECT generate_series(1, 1501), 'x';
            CREATE TABLE child(id int PRIMARY KEY REFERENCES parent ON DELETE CASCADE); INSERT INTO child SELECT id FROM parent
            """)
        let run = try rowan("edit", server.address, "--table", "parent", "--dedupe", "note")
        #expect(run.errors.contains("1,500 rows of public.child"))
    }

    @Test func keysCanBeShiftedIntoEachOthersPlaces() throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY, was int); INSERT INTO t SELECT n, n FROM generate_series(1, 3) n"
        )
        _ = try rowan("edit", server.address, "--set=1:id=2", "--set=2:id=3", "--set=3:id=4")
        #expect(try server.query("TABLE t ORDER BY id") == "2|1\n3|2\n4|3")
    }

    @Test func aServerThatKeepsNoCountsIsNotTrusted() throws {
        let server = try PostgresCluster(
            Self.parent + Self.cascade + "ALTER DATABASE postgres SET track_counts = off")
        #expect(
            try rowan("edit", server.address, "--table", "parent", "--delete", "1").errors.contains(
                "track_counts"))
        #expect(try server.query("TABLE child") == "1")
    }

    @Test func whatTouchesNoOtherRowIsNotAskedAbout() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE tree(id int PRIMARY KEY, up int REFERENCES tree ON DELETE CASCADE) PARTITION BY RANGE (id);
            CREATE TABLE low PARTITION OF tree FOR VALUES FROM (0) TO (10); CREATE TABLE high PARTITION OF tree DEFAULT;
            INSERT INTO tree VALUES (1, NULL), (2, 1), (3, 1), (4, NULL), (5, NULL); CREATE TABLE trail(what text);
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO trail VALUES (TG_OP); RETURN NULL; END';
            CREATE TRIGGER note AFTER UPDATE OR DELETE ON tree FOR EACH ROW EXECUTE FUNCTION note()
            """)
        let run = try rowan(
            "edit", server.address, "--table", "tree", "--set", "3:up=4", "--set", "5:id=50",
            "--delete", "1", "--delete", "1")
        #expect(run.status == 0, "\(run.errors)")
        #expect(try server.query("TABLE tree ORDER BY id") == "3|4\n4|\n50|")
    }

    @Test func aValueIsStoredAsTypedOrAskedAbout() throws {
        let types: [(type: String, same: [String], altered: [String])] = [
            ("money", ["1.5", "$1,200"], ["1,50", "1.005"]),
            ("numeric(4,2)[]", ["{1.2, NULL}", "{{1},{2}}"], ["{1.266}"]),
            ("varchar(2)[]", ["{a, \"b\"}"], ["{\"ab  \"}"]),
            ("interval day", ["48 days", "1 week"], ["1 day 5 hours", "5"]),
            ("interval", ["90 minutes", "00:00:01.5"], ["1.01 years", "0.0000001 seconds"]),
            (
                "daterange", ["[2024-01-01, 2024-02-01)"],
                ["[2024-01-01 10:00,2024-02-01)", "[03/04/2024,)"]
            ),
            ("int4range", ["[1, 5)"], ["[1,1)"]), ("tsrange", ["[2024-01-01,2024-02-01)"], []),
            ("jsonb", [#"{"b":1e2,"a":["\u0041"]}"#], [#"{"a":1,"a":2}"#]),
            ("real", ["0.10", "nan"], ["16777217"]), ("int", ["+5", "5.0"], ["00420", "1.5"]),
            ("numeric(60,50)", ["1"], ["1." + String(repeating: "0", count: 50) + "1"]),
            (
                "timestamp", ["2024-03-01T10:00", "Infinity"],
                ["2024-03-01 10:00:00.1234561", "tomorrow"]
            ),
            ("date", ["25/03/2024"], ["2024-03-01 10:00", "Mar 2024"]),
            ("time", ["10:00"], ["10:00+02"]), ("bool", ["yes"], []),
            ("varchar(2)", ["ab"], ["cd  "]), ("char(3)", ["a"], []), ("\"char\"", ["a"], ["bc"]),
            ("name", ["a"], [String(repeating: "n", count: 64)]),
            ("cidr", ["10.0.0.0/8"], ["10.1"]),
            ("uuid", ["A0EEBC999C0B4EF8BB6D6BB9BD380A11"], []),
            ("pair", ["(1, 2.5)"], ["(1,2.55)"]),
        ]
        let columns = types.enumerated().map { "c\($0) \($1.type)" }.joined(separator: ", ")
        let server = try PostgresCluster(
            "CREATE TYPE pair AS (a int, b numeric(2,1)); CREATE TABLE t(id int PRIMARY KEY, \(columns)); INSERT INTO t VALUES (1)"
        )
        for (index, entry) in types.enumerated() {
            for text in entry.altered {
                let run = try rowan("edit", server.address, "--set", "1:c\(index)=\(text)")
                #expect(run.errors.contains("would store"), "\(entry.type) \(text)")
            }
            #expect(try server.query("SELECT c\(index) FROM t") == "")
            for text in entry.same {
                let run = try rowan("edit", server.address, "--set", "1:c\(index)=\(text)")
                #expect(run.status == 0, "\(entry.type) \(text): \(run.errors)")
            }
        }
    }

    @Test func aThousandRowsTakeAFewStatements() throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY, note text); INSERT INTO t SELECT generate_series(1, 1000), 'x'"
        )
        let folder = try TemporaryFolder()
        let more = try folder.write("id,note\n" + (1001...2000).map { "\($0),y\n" }.joined())
        for step in [["--case", "note=upper"], ["--append", more], ["--dedupe", "note"]] {
            let statements = try server.statements {
                _ = try rowan(["edit", server.address] + step)
            }
            #expect(statements.count < 50)
        }
        #expect(try server.query("TABLE t ORDER BY id") == "1|X\n1001|y")
    }

    @Test func theRowAtFaultIsNamedAmongMany() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY, note text CHECK (id <> 777 OR note = 'x'), code text UNIQUE);
            INSERT INTO t SELECT n, 'x', CASE n WHEN 5 THEN 'C900' ELSE 'c' || n END FROM generate_series(1, 1500) n
            """)
        #expect(
            try rowan("edit", server.address, "--case", "note=upper").errors.contains(
                "public.t, id 777"))
        #expect(
            try rowan("edit", server.address, "--case", "code=upper").errors.contains(
                "public.t, id 900"))
        #expect(
            try server.query("SELECT count(*) FROM t WHERE note = 'X' OR code LIKE 'C%'") == "1")
    }

    /// The second order of positions is scattered, and only the server can work out the last index.
    @Test(
        arguments: [("n", "list, pos"), ("n * 77 % 201", "list, pos"), ("n", "abs(pos)")], [1, -1])
    func renumberingAUniqueColumnGrowsWithTheRows(
        table: (position: String, index: String), step: Int
    ) throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY, list int, pos int); CREATE UNIQUE INDEX ON t(\(table.index));
            INSERT INTO t SELECT n, 1, \(table.position) FROM generate_series(1, 200) n
            """)
        let expected = try server.query("SELECT id, pos + \(step) FROM t ORDER BY id")
        let edits = expected.split(separator: "\n").map {
            "--set=" + $0.replacing("|", with: ":pos=")
        }
        let statements = try server.statements { _ = try rowan(["edit", server.address] + edits) }
        #expect(try server.query("SELECT id, pos FROM t ORDER BY id") == expected)
        #expect(statements.count < 15 * 200)
    }

    @Test func rowsThatSwapUniqueValuesAreRefused() throws {
        let server = try PostgresCluster(Self.parent)
        let run = try rowan("edit", server.address, "--set=1:code=2", "--set=2:code=1")
        #expect(run.errors.contains("duplicate key"))
        #expect(try server.query("SELECT code FROM parent ORDER BY id") == "1\n2")
    }
}
