import Foundation
import RowKit
import TestSupport
import Testing

@testable import RowanFiles
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

@MainActor @Suite(.serialized) struct ServerTabTests {
    private static let shop = """
        CREATE TABLE towns(id int PRIMARY KEY, name text); INSERT INTO towns VALUES (0, 'Bath'), (1, 'Ely');
        CREATE TABLE orders(id serial PRIMARY KEY, town int REFERENCES towns, note text DEFAULT 'new');
        INSERT INTO orders(town, note) SELECT n % 2, 'n' || n FROM generate_series(1, 3000) n; ANALYZE;
        CREATE VIEW twins AS SELECT town FROM orders;
        CREATE VIEW waiting AS SELECT n, CASE WHEN current_query() ~ 'ORDER BY' THEN pg_sleep(86400)::text END AS z FROM generate_series(1, 1000) n;
        """
    private let id = ColumnID(place: 0)
    private let town = ColumnID(place: 1)
    private let note = ColumnID(place: 2)

    private func editing(_ server: PostgresCluster, at desk: Desk) async throws -> TabModel {
        let tab = try await desk.open(server.address)
        try await tab.take("Unlock for Editing", in: .server)
        return tab
    }

    private func runningCount(on server: PostgresCluster, waitingFor event: String) throws -> Int? {
        Int(try server.query("SELECT count(*) FROM pg_stat_activity WHERE wait_event = '\(event)'"))
    }

    @Test func rowsComeAsTheyAreNeeded() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await desk.open(server.address)
        try await wait {
            tab.current.wording.summaryText == "First 500 of about 3,000 rows, 3 columns"
        }
        #expect(
            tab.details.tableEntries.map(\.id) == [
                "public.orders", "public.towns", "public.twins", "public.waiting",
            ])
        try await tab.perform { _ in tab.moveCursor(row: 499, column: 0) }
        #expect(tab.current.shown.count == 1500)
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(id, isDescending: true)] } }
        #expect(try tab.lines.first == "3000 0 n3000")
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        #expect(try tab.lines == (1...3000).reversed().map { "\($0) \($0 % 2) n\($0)" })
        #expect(tab.current.table.rowCount == 3000)

        try await tab.turn(to: "public.twins")
        try await tab.perform {
            $0.changeQuery { $0.filters = [Filter(id, .compares(.equal, "1"))] }
        }
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        #expect(tab.current.wording.summaryText == "1,500 matching rows, 1 column")
        #expect(try tab.current.table.whenCounted(progress: WorkProgress()).rowCount == 3000)
    }

    @Test func anExportAndATotalAreOfAllTheRows() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await desk.open(server.address)
        tab.exporter.write(
            from: tab.current, to: FileLocation(desk.folder.path + "/all.csv"), onlySelected: false)
        try await wait { !tab.exporter.isWriting }
        #expect(tab.current.remark == "Exported 3,000 rows to “all.csv”")
        #expect(tab.current.table.rowCount == 500)
        let summary = SummaryModel(session: tab.current)
        summary.show(id)
        try await wait { summary.summary != nil }
        #expect(summary.summary?.sum == "4,501,500")
        tab.offshoots.addPivot(for: town)
        let totals = try #require(tab.offshoots.pivotTabs.first)
        try await totals.settle()
        #expect(try totals.lines == ["Bath 1500", "Ely 1500"])
        tab.offshoots.openSQL(showsView: false)
        let query = try #require(tab.window?.selected)
        query.sql?.edit("SELECT current_user, count(*) FROM orders", caret: 0)
        query.sql?.run()
        try await query.settle()
        #expect(try query.lines == ["owner 3000"])
    }

    @Test func editsOutlastAFilterAndCanBeUndoneAfterASave() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await desk.open(server.address)
        try await tab.perform {
            $0.editor.set(Field("x"), column: note, of: $0.shown.record(at: 0))
        }
        #expect(!tab.current.document.hasUnsavedChanges)
        try await tab.take("Unlock for Editing", in: .editing)
        try await tab.type("first", row: 0, column: 2)
        try await tab.perform { $0.changeQuery { $0.search = Search(TextPattern("n2999")) } }
        try await tab.perform { $0.rowCommands.delete(positions: RangeSet(0..<1)) }
        try await tab.perform { $0.changeQuery { $0.search = nil } }
        try await tab.perform { _ in tab.moveCursor(row: 0, column: 0) }
        try await tab.perform { $0.rowCommands.insertRow(below: true) }
        try await tab.perform { $0.editor.save() }
        #expect(try tab.lines.prefix(3) == ["1 1 first", "3001  new", "2 0 n2"])
        #expect(
            try server.query("SELECT id, note FROM orders WHERE id IN (1, 2999, 3001) ORDER BY id")
                == "1|first\n3001|new")
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        #expect(tab.current.shown.count == 3000)
        #expect(tab.notice(.reading) == nil)
        for _ in 0..<3 { try await tab.perform { $0.editor.undo() } }
        try await tab.perform { $0.editor.save() }
        #expect(
            try server.query(
                "SELECT count(*), count(*) FILTER (WHERE note = 'n' || id) FROM orders")
                == "3000|3000")
    }

    @Test func aRowThatChangedMeanwhileIsNamedEvenAfterACrash() async throws {
        let server = try PostgresCluster(Self.shop)
        defer { server.stop() }
        var desk = try Desk()
        var tab = try await editing(server, at: desk)
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(id, isDescending: true)] } }
        try await tab.type("mine", row: 0, column: 2)
        try await tab.perform { $0.changeQuery { $0.sort = [] } }
        try await tab.type("too", row: 1, column: 2)
        try await wait {
            try Program(["grep", "-r", #""text":"too""#, desk.folder.path]).status == 0
        }
        desk.workspace.finishWriting()
        let later = try Desk()
        try FileManager.default.copyItem(
            atPath: desk.folder.path + "/state", toPath: later.folder.path + "/state")
        // The first desk's tab may still have work under way, which needs its workspace.
        let earlier = desk
        defer { withExtendedLifetime(earlier) {} }
        desk = later
        try server.query("UPDATE orders SET town = 1 WHERE id = 2")
        tab = try await desk.open(server.address)
        try await tab.take("Restore", in: .recovery)
        try await tab.perform { $0.editor.save() }
        #expect(
            tab.notice(.saving)?.text
                == "Nothing was saved. Somebody else has changed the row public.orders, id 2: “town” is now “1”."
        )
        try server.query("UPDATE orders SET town = 0 WHERE id = 2")
        try await tab.perform { $0.editor.save() }
        #expect(
            try server.query("SELECT id, note FROM orders WHERE note !~ '^n' ORDER BY id")
                == "2|too\n3000|mine")
    }

    @Test func aServerThatIsAwayLosesNothing() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await editing(server, at: desk)
        try await tab.type("kept", row: 0, column: 2)
        server.stop()
        try await tab.perform {
            $0.changeQuery { $0.filters = [Filter(id, .compares(.less, "3"))] }
        }
        try await tab.perform { $0.editor.save() }
        #expect(tab.current.document.hasUnsavedChanges)
        try server.start()
        try await tab.take("Retry", in: .query)
        try await tab.take("Retry", in: .saving)
        #expect(
            try tab.lines == ["1 1 kept", "2 0 n2"]
                && server.query("SELECT note FROM orders WHERE id = 1") == "kept")
    }

    @Test func aCommitWithNoAnswerIsNotMadeTwice() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await editing(server, at: desk)
        try await tab.perform { $0.rowCommands.insertRow(below: true) }
        // The server then commits, and waits for a standby before it answers.
        try server.query("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
        server.stop()
        try server.start()
        tab.current.editor.save()
        try await wait { try runningCount(on: server, waitingFor: "SyncRep") == 1 }
        try server.query("ALTER SYSTEM RESET synchronous_standby_names")
        server.stop()
        try await tab.settle()
        #expect(tab.notice(.saving)?.text.contains("not known whether") == true)
        #expect(tab.current.document.hasUnsavedChanges)
        try server.start()
        try await tab.take("Find Out", in: .saving)
        #expect(
            try server.query("SELECT count(*) FROM orders") == "3001"
                && !tab.current.document.hasUnsavedChanges)
    }

    @Test func escapeStopsTheServerToo() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await desk.open(server.address) { $0.table = "waiting" }
        tab.current.changeQuery { $0.sort = [SortColumn(town)] }
        try await wait { try runningCount(on: server, waitingFor: "PgSleep") == 1 }
        #expect(tab.current.viewing.stopWork())
        try await wait { try runningCount(on: server, waitingFor: "PgSleep") == 0 }
        #expect(tab.current.shown.count >= 500)
    }

    @Test func keysLinkBothWays() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let table = try await desk.open(server.address).current.table
        let follower = try #require(table.capability((any KeyFollowing).self))
        let key = try #require(table.columns[1].foreignKey)
        let parent = try follower.follow(key, from: table.read(RecordID(row: 0)))
        #expect(parent.fields.map(\.text) == ["1", "Ely"])
        #expect(try follower.names(by: key, of: [[Field("0")], [Field("7")]]) == ["Bath", nil])
        #expect(
            try follower.choices(for: key, containing: "EL", limit: 5) == [
                KeyChoice(key: "1", name: "Ely")
            ])
        #expect(
            try follower.references(to: parent, of: key.table) == [
                Reference(table: "public.orders", columns: ["town"], values: ["1"], count: 1500)
            ])
    }

    @Test func aPasswordIsAskedForAndNeverStored() async throws {
        let server = try PostgresCluster(
            Self.shop + "CREATE USER ann SUPERUSER PASSWORD 'opensesame'")
        let desk = try Desk()
        defer { server.stop() }
        let tab = desk.workspace.showWelcome()
        tab.connector.askToConnect()
        try tab.fakeHost.type(" \(server.address(of: "ann")) ")
        for password in ["wrong", "opensesame"] {
            try await wait { tab.fakeHost.passwordQuestion != nil }
            tab.fakeHost.passwordQuestion.take()?.answer(password, false)
        }
        try await tab.take("Unlock for Editing", in: .server)
        try await tab.type("x", row: 0, column: 2)
        try await tab.turn(to: "public.towns")
        tab.recordView()
        desk.workspace.finishWriting()
        #expect(
            desk.workspace.viewStore?.recentFiles(limit: 0).map(\.description) == [
                server.address(of: "ann")
            ])
        #expect(
            try desk.journalCount == 1
                && Program(["grep", "-r", "opensesame", desk.folder.path]).status == 1)
    }

    @Test func whatATriggerWritesIsNoConflict() async throws {
        let trigger = """
            CREATE FUNCTION mark() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN UPDATE orders SET town = 0 WHERE id = NEW.id; RETURN NULL; END';
            CREATE TRIGGER mark AFTER UPDATE OF note ON orders FOR EACH ROW EXECUTE FUNCTION mark()
            """
        let server = try PostgresCluster(Self.shop + trigger)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await editing(server, at: desk)
        for text in ["once", "twice"] {
            try await tab.type(text, row: 0, column: 2)
            try await tab.perform { $0.editor.save() }
        }
        #expect(try tab.lines.first == "1 0 twice" && !tab.current.document.hasUnsavedChanges)
    }

    @Test func aPastePastTheFetchedRowsAddsNone() async throws {
        let server = try PostgresCluster(Self.shop)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await editing(server, at: desk)
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        try await tab.perform { _ in tab.moveCursor(row: 2999, column: 2) }
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(id, isDescending: true)] } }
        try await tab.perform { _ in tab.moveCursor(row: 0, column: 2) }
        tab.fakeHost.clipboard = String(repeating: "x\n", count: 2000)
        try await tab.perform { $0.cellCommands.paste() }
        #expect(tab.current.table.rowCount == 3000)
        #expect(tab.notice(.editing) != nil)
    }
}
