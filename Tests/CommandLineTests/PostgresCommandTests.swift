import Foundation
import TestSupport
import Testing

@Suite(.serialized) struct PostgresCommandTests {
    private static let orders = """
        CREATE TABLE orders(id int PRIMARY KEY, city text, day date, amount numeric(8, 2), paid bool);
        INSERT INTO orders SELECT n, (ARRAY['bath', 'ely', 'york', NULL])[n % 4 + 1], DATE '2023-11-01' + n % 200, n * 37 % 1000 / 4.0, n % 3 = 0
        FROM generate_series(1200, 1, -1) n;
        """

    @Test func valuesComeThroughExactly() throws {
        let server = try PostgresCluster(
            #"""
            ALTER DATABASE postgres SET DateStyle = 'German'; ALTER DATABASE postgres SET bytea_output = 'escape';
            CREATE TABLE t(n numeric, b bigint, z timestamptz, a text[], j jsonb, y bytea, s text, f float8, o bool);
            INSERT INTO t VALUES (12345678901234567890.000000000000000000010, 9223372036854775807, '2024-03-01 10:00:00.123456+02',
                '{"a,b",NULL}', '{"k": 1.10}', '\x00ff', '', 0.1, true), (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
            """#)
        #expect(
            try rowan("export", server.address, "--to", "jsonl").output == #"""
                {"n":12345678901234567890.000000000000000000010,"b":9223372036854775807,"z":"2024-03-01 08:00:00.123456+00","a":"{\"a,b\",NULL}","j":{"k": 1.10},"y":"00FF","s":"","f":0.1,"o":true}
                {"n":null,"b":null,"z":null,"a":null,"j":null,"y":null,"s":null,"f":null,"o":null}

                """#)
        #expect(
            try rowan(
                "export", server.address, "--where", "z = 2024-03-01T10:00:00.123456+02:00",
                "--count"
            ).output == "1\n")
        #expect(
            try rowan("edit", server.address, "--set", "1:s=x").errors.contains("no primary key"))
    }

    @Test func aProfileAndACheckAreAsThoseOfAFile() throws {
        let server = try PostgresCluster(Self.orders)
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", server.address).output)
        let profile = try rowan("profile", server.address)
        #expect(try profile.output == rowan("profile", file).output, "\(profile.errors)")
        let schema = try folder.write(
            #"{"fields":[{"name":"city","constraints":{"required":true}},{"name":"amount","type":"number","constraints":{"maximum":200}}]}"#,
            to: "s.json")
        let check = try rowan("check", server.address, schema)
        #expect(check.status == 1, "\(check.errors)")
        #expect(try check.output == rowan("check", file, schema).output)
    }

    @Test(arguments: [
        #"{"name":"id","type":"integer","constraints":{"unique":true,"minimum":3}}"#,
        #"{"name":"code","constraints":{"unique":true}}"#,
        #"{"name":"code","constraints":{"pattern":"[A-Z]{2}\\d+","required":true}}"#,
        #"{"name":"code","constraints":{"minLength":4,"maxLength":6}}"#,
        #"{"name":"code","missingValues":["","AB7"],"constraints":{"required":true}}"#,
        #"{"name":"kind","constraints":{"enum":["a.b","c"]}}"#,
        #"{"name":"size","type":"number","constraints":{"exclusiveMaximum":1198.5}}"#,
        #"{"name":"size","type":"integer"}"#,
        #"{"name":"day","type":"date","constraints":{"minimum":"2024-01-05"}}"#,
        #"{"name":"id"},{"name":"boss"}],"foreignKeys":[{"fields":"boss","reference":{"fields":"id"}}"#,
    ])
    func aServerChecksRulesItself(field: String) throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(id int PRIMARY KEY, code text, kind text, size numeric, day date, boss int);
            INSERT INTO t SELECT n, 'AB' || n, (ARRAY['a.b', 'c', NULL])[n % 3 + 1], n, DATE '2024-01-01' + n, n / 2 + 1 FROM generate_series(1200, 1, -1) n;
            UPDATE t SET code = E'AB900\\n', kind = 'axb', size = 'NaN', day = 'infinity', boss = 4000 WHERE id = 900;
            UPDATE t SET code = 'AB20', kind = 'C', size = 0.5, day = NULL, boss = NULL WHERE id = 901;
            UPDATE t SET code = (ARRAY[NULL, '', U&'\\00C9A1', U&'E\\0301A1'])[id - 999] WHERE id BETWEEN 1000 AND 1003;
            """)
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", server.address).output)
        let schema = try folder.write(#"{"fields":[\#(field)]}"#, to: "s.json")
        let check = try rowan("check", server.address, schema)
        #expect(check.status == 1, "\(check.errors)")
        #expect(try check.output == rowan("check", file, schema).output)
    }

    @Test func paddedTextsAndRowsWithNoKeyAreCheckedAsInAFile() throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(v char(3), n int); INSERT INTO t SELECT 'ABC', n FROM generate_series(900, 1, -1) n; INSERT INTO t VALUES ('AB', 7)"
        )
        let schema = try TemporaryFolder()
        let file = try schema.write(
            #"{"fields":[{"name":"v","constraints":{"pattern":"[A-Z]+"}},{"name":"n","type":"integer","constraints":{"unique":true}}]}"#,
            to: "s.json")
        #expect(
            try rowan("check", server.address, file).output
                == "row,column,rule,value\r\n901,v,pattern,AB \r\n901,n,unique,7\r\n")
    }

    @Test func theServerAnswersAsTheEngineDoesForAFile() throws {
        let server = try PostgresCluster(Self.orders)
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", server.address).output)
        let questions = [
            "export|--where|amount > 100.5|--where|city != ely|--sort|amount:desc|--offset|3|--limit|20",
            "export|--where|day = 2024-02|--count",
            "export|--where|day <= 2023|--where|paid = yes|--columns|amount,id",
            "export|--search|OR|--sort|city:desc", "export|--where|city =|--count",
            "export|--where|city matches ^[by]|--where|id < 99999999999|--group|day:month|--count",
            "export|--group|city|--count",
            "export|--where|city starts B|--or|city ends ly|--where|city lacks a.|--count",
            "export|--where|day < today|--group|day:quarter|--count",
            "pivot|--by|day:week|--total|sum:amount|--show|change",
            "pivot|--by|city|--by|amount:12.5|--total|count|--show|share|--top|2",
            "pivot|--by|city|--across|day:year|--total|sum:amount",
            "pivot|--where|id > 7|--by|paid|--total|count|--total|count:city|--total|mean:amount|--total|median:amount|--total|distinct:day|--total|min:day|--total|max:city",
        ]
        for question in questions {
            let words = question.split(separator: "|").map(String.init)
            let remote = try rowan(words + [server.address])
            let local = try rowan(words + [file])
            #expect(
                remote.status == 0 && remote.output == local.output, "\(question): \(remote.errors)"
            )
        }
        #expect(try rowan("info", server.address).output.contains("\"rows\" : 1200"))
        #expect(try rowan("diff", server.address, file).status == 0)
        #expect(try rowan("export", server.address, "-o", folder.path + "/a.xlsx").status == 0)
        #expect(try rowan("export", folder.path + "/a.xlsx", "--count").output == "1200\n")
    }

    @Test func namesAndValuesStayText() throws {
        let server = try PostgresCluster(
            #"CREATE SCHEMA "a ""b"; CREATE TABLE "a ""b"."c'; d"("k""; --" text PRIMARY KEY, "$1" text); INSERT INTO "a ""b"."c'; d" VALUES ('x', '%')"#
        )
        let table = [server.address, "--table", #"a "b.c'; d"#]
        #expect(
            try rowan(["edit", "--set", #"1:$1=\'); DROP TABLE t; --"#] + table).errors.hasSuffix(
                "Changed 1 cell\n"))
        #expect(try server.query(#"TABLE "a ""b"."c'; d""#) == #"x|\'); DROP TABLE t; --"#)
        #expect(
            try ["'); d", "%", "_"].map {
                try rowan(["export", "--count", "--search", $0] + table).output
            } == ["1\n", "0\n", "0\n"])
    }

    @Test func aSaveIsAllOrNothing() throws {
        let server = try PostgresCluster(
            Self.orders
                + "CREATE TABLE parts(id serial PRIMARY KEY, \"order\" int REFERENCES orders ON DELETE CASCADE); INSERT INTO parts(\"order\") VALUES (2)"
        )
        func edit(_ words: String...) throws -> String {
            try rowan(["edit", server.address] + words).errors
        }
        #expect(
            try edit("--set", "1:city=rye", "--set", "3:day=soon").contains("public.orders, id 3"))
        #expect(try edit("--set", "1:amount=1.005").contains("would store “1.005” as 1.01"))
        #expect(try edit("--delete", "2").contains("1 row of public.parts"))
        #expect(
            try server.query("SELECT city, amount FROM orders WHERE id <= 2 ORDER BY id")
                == "ely|9.25\nyork|18.50")
        #expect(
            try edit(
                "--set", "1:id=2", "--delete", "2", "--set", "1100:amount=", "--insert", "1",
                "--set", "1:id=1", "--force"
            ).hasSuffix("Deleted 1 row\n"))
        #expect(
            try server.query(
                "SELECT id, city, amount FROM orders WHERE id IN (1, 2, 1101) ORDER BY id")
                == "1||\n2|ely|9.25\n1101|ely|")
    }

    @Test func aQueryOnlyReads() throws {
        let server = try PostgresCluster(
            Self.orders
                + "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'"
        )
        #expect(
            try rowan("sql", "/* all */ SELECT max(id) AS last FROM orders;", server.address).output
                == "last\r\n1200\r\n")
        for query in [
            "DELETE FROM orders", "SELECT 1; COMMIT; DELETE FROM orders",
            "WITH d AS (DELETE FROM orders) SELECT 1", "SELECT wipe()",
        ] {
            #expect(try rowan("sql", query, server.address).status == 1)
        }
        #expect(try server.query("SELECT count(*) FROM orders") == "1200")
    }

    @Test func noMessageShowsAPassword() throws {
        let server = try PostgresCluster(
            Self.orders + "CREATE USER ann PASSWORD 'se@cret'; GRANT SELECT ON orders TO ann")
        #expect(
            try rowan("export", server.address(of: "ann:se@cret"), "--count").output == "1200\n")
        #expect(try rowan("info", server.address(of: "ann")).errors.contains("wants a password"))
        let refusals = [
            ["info", server.address(of: "ann:secret")],
            ["sql", "FROM t", "t=" + server.address(of: "ann:secret")],
            ["info", server.address + "x?password=secret"],
        ]
        for words in refusals {
            let run = try rowan(words)
            #expect(
                run.status == 1 && run.errors.contains("postgresql://")
                    && !run.errors.contains("secret"), "\(run.errors)")
        }
        #expect(try rowan("info", server.address + "?sslmode=verify-full").errors.contains("SSL"))
    }

    @Test(arguments: [["info"], ["sql", "FROM t"], ["edit", "a.csv", "--append"], []])
    func aLoginInKeywordsIsRefusedWithoutRepeatingIt(command: [String]) throws {
        let run = try rowan(command + ["host=localhost user=ann password=secret"])
        #expect(run.status == 2 && run.errors.contains("keyword=value"), "\(run.errors)")
        #expect(!run.errors.contains("secret"))
    }

    @Test func nothingIsStoredOtherwiseWithoutAWord() throws {
        let server = try PostgresCluster(
            """
            CREATE DOMAIN raw AS bytea; CREATE DOMAIN hash AS raw;
            CREATE TABLE p(id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, at timestamp(0), code char(3), b hash) PARTITION BY RANGE (id);
            CREATE TABLE p1 PARTITION OF p DEFAULT; CREATE TABLE q(p int REFERENCES p ON DELETE CASCADE);
            INSERT INTO p(code) VALUES ('x'); INSERT INTO q VALUES (1)
            """)
        func edit(_ words: String...) throws -> String {
            try rowan(["edit", server.address] + words).errors
        }
        #expect(try edit("--set", "1:at=03/04/2024 10:00").contains("as 2024-04-03 10:00:00"))
        #expect(try edit("--set", "1:at=2024-01-01 10:00:00.7").contains("as 2024-01-01 10:00:01"))
        #expect(try edit("--set", "1:at=2024-01-01 10:00:00+05").contains("would store"))
        #expect(try edit("--table", "p1", "--delete", "1").contains("1 row of public.q"))
        #expect(try edit("--insert", "1", "--set", "1:id=2").contains("GENERATED ALWAYS"))
        #expect(
            try edit("--set", "1:at=25/03/2024 10:00", "--set", "1:code=", "--set", "1:b=AB")
                .hasSuffix("Changed 3 cells\n"))
        #expect(
            try server.query("SELECT at, code IS NULL, b FROM p") == #"2024-03-25 10:00:00|f|\xab"#)
    }

    @Test func whatTheServerAnswersOtherwiseIsSaid() throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(n numeric, span interval, code text); INSERT INTO t VALUES (1, '10 days', '9'), ('NaN', '23 hours', '10');
            CREATE VIEW w AS SELECT generate_series(1, 30000000);
            CREATE VIEW v AS SELECT n, clock_timestamp() FROM generate_series(1, 1000) n
            """)
        #expect(
            try rowan("diff", server.address, server.address, "--table", "w").errors.contains(
                "copies at most 20,000,000"))
        #expect(try rowan("pivot", server.address, "--total", "sum:n").errors.contains("are “NaN”"))
        #expect(
            try rowan("pivot", server.address, "--total", "min:span").errors.contains(
                "Only the server knows the order"))
        #expect(
            try rowan("export", server.address, "--type", "code=integer", "--sort", "code").errors
                .contains("by its own type"))
        #expect(
            try rowan("sql", "SELECT count(*) AS n FROM w", "w=" + server.address, "--table", "v")
                .output == "n\r\n1000\r\n")
    }
}
