import Foundation
import TestSupport
import Testing

/// The compiler lets a target use whatever its dependencies depend on, so these rules need a test.
struct LayeringTests {
    private static let formats = [
        "CombinedFormat", "DelimitedFormat", "DuckDBFormat", "JSONFormat", "ParquetFormat",
        "PhotoFormat", "PostgresFormat",
        "SQLiteFormat", "TrinoFormat",
        "WorkbookFormat",
    ]
    private static let kit = [
        "RowKit", "RowKitGtk", "RowKitTesting", "GtkToolkit", "CGtkBridge", "CGtk", "SourceEditing",
    ]

    /// The files under a folder of `Sources` that match a pattern.
    private func files(in folder: String, matching pattern: String) throws -> [String] {
        let run = try Program([
            "grep", "-rlE", pattern, "\(Program.projectFolder)/Sources/\(folder)",
        ])
        try #require(run.status <= 1, "\(run.errors)")
        return run.output.split(separator: "\n").map { URL(filePath: String($0)).lastPathComponent }
    }

    private func importing(_ targets: [String]) -> String {
        "import (\(targets.joined(separator: "|")))$"
    }

    @Test(arguments: 1..<5) func noLayerImportsALaterOne(place: Int) throws {
        let layers = ["System", "Core", "Engine", "Formats", "App"]
        let later = try layers[place...].flatMap {
            try FileManager.default.contentsOfDirectory(
                atPath: "\(Program.projectFolder)/Sources/\($0)")
        }
        let pattern = importing(later + later.map { "Rowan" + $0 })
        #expect(try files(in: layers[place - 1], matching: pattern) == [])
        #expect(try files(in: "App", matching: pattern) != [])
    }

    @Test func onlyTheListOfFormatsImportsAFormat() throws {
        #expect(try files(in: "", matching: importing(Self.formats)) == ["Format+BuiltIn.swift"])
    }

    @Test(arguments: ["Core", "Engine", "Formats", "App/Documents"])
    func theEngineKnowsNothingOfTheKit(folder: String)
        throws
    {
        #expect(try files(in: folder, matching: importing(Self.kit)) == [])
    }

    @Test func theModelHasNoWidgetsAndTheWindowsCallNoC() throws {
        #expect(
            try files(in: "App/RowanModel", matching: importing(Array(Self.kit.dropFirst()))) == [])
        let calls = #"import CGtk|\b(gtk|gdk|g|atk|cairo|pango|bridge)_[a-z_]+\(|\.signals\b"#
        #expect(try files(in: "App/RowanApp", matching: calls) == [])
        #expect(try files(in: "Kit/rowkit-demo", matching: calls) == [])
        #expect(try files(in: "Kit/GtkToolkit", matching: calls).contains("Widget.swift"))
    }

    @Test(arguments: ["App", "Formats", "Engine", "Core"]) func backgroundWorkGoesThroughThePool(
        folder: String
    ) throws {
        let threads =
            #"DispatchQueue(\.global|\(|\.concurrent)|Task\.detached|Thread\.detach|Thread\("#
        #expect(
            try files(in: folder, matching: threads)
                == (folder == "Core" ? ["WorkLane.swift"] : []))
    }
}
