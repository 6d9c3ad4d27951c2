import RowanServers
import Testing

struct StatementGuardTests {
    @Test(
        arguments: [
            "SELECT 1", "(SELECT 1) UNION (SELECT 2)",
            "-- why\r\n/* what */with a AS (TABLE t) TABLE a",
            "EXPLAIN SELECT 'insert', \"update\" FROM t", "EXPLAIN ANALYZE VERBOSE SELECT 1",
            "explain (analyze, format json) select 1", "EXPLAIN (SELECT 1)", "SHOW TABLES",
        ], [false, true])
    func aStatementThatReadsPasses(sql: String, nestsComments: Bool) {
        #expect(StatementGuard.onlyReads(sql, nestsComments: nestsComments))
    }

    @Test(
        arguments: [
            "", "DELETE FROM t", "/* SELECT 1", "/*/ SELECT */ DROP TABLE t", "selection",
            "-- SELECT\rDROP TABLE t", "SELECT 1\0", "EXPLAIN ANALYZE INSERT INTO t SELECT 1",
            "EXPLAIN ANALYZE INSERT/* a /* b */ INTO t SELECT 1", "EXPLAIN ANALYZE CALL p()",
            "EXPLAIN ANALYZE /* SELECT */ UPDATE\"t\" SET a = 1", "EXPLAIN ANALYZE ANALYZE t",
            "EXPLAIN (ANALYZE) CREATE TABLE t AS SELECT 1", "EXPLAIN ANALYZE TRUNCATE TABLE t",
            "EXPLAIN (FORMAT ') SELECT ', ANALYZE) DELETE FROM t",
            "EXPLAIN ANALYZE EXPLAIN ANALYZE DELETE FROM t",
        ], [false, true])
    func anyOtherIsRefused(sql: String, nestsComments: Bool) {
        #expect(!StatementGuard.onlyReads(sql, nestsComments: nestsComments))
    }

    @Test(arguments: [false, true]) func commentsEndWhereTheServerEndsThem(nests: Bool) {
        let readsIfFlat = "EXPLAIN ANALYZE /* /* */ SELECT 1 -- */ DELETE FROM t"
        let readsIfNested = "EXPLAIN ANALYZE /* /* */ DELETE FROM t -- */ SELECT 1"
        #expect(StatementGuard.onlyReads(readsIfFlat, nestsComments: nests) == !nests)
        #expect(StatementGuard.onlyReads(readsIfNested, nestsComments: nests) == nests)
    }
}
