import Foundation
import TestSupport
import Testing

/// Runs the guide's examples on a copy of the samples.
struct GuideTests {
    private let docs = Program.projectFolder + "/data/docs/"

    private var guide: String {
        get throws { try String(contentsOfFile: docs + "guide.md", encoding: .utf8) }
    }

    @Test func eachExamplePrintsWhatTheGuideShows() throws {
        let folder = try TemporaryFolder()
        try FileManager.default.copyItem(
            atPath: Program.projectFolder + "/data/samples", toPath: folder.path + "/samples")
        let examples = try guide.matches(of: /(?s)```console\n(.*?)```/).flatMap {
            ("\n" + $0.1).split(separator: "\n$ ")
        }
        #expect(examples.count > 10)
        for example in examples {
            let lines = example.split(separator: "\n").map(String.init)
            let run = try Program([
                "-C", folder.path + "/samples", "PATH=\(Program.buildFolder):/usr/bin:/bin", "sh",
                "-c", "exec 2>&1; " + lines[0],
            ])
            #expect(
                run.output.split(whereSeparator: \.isNewline).map(String.init)
                    == Array(lines.dropFirst()), "\(lines[0])")
        }
    }

    @Test func itsPicturesAreThere() throws {
        let pictures = try guide.matches(of: /\]\((images\/.*?)\)/).map { docs + $0.1 }
        #expect(
            pictures.count > 5
                && pictures.filter { !FileManager.default.fileExists(atPath: $0) } == [])
    }
}
