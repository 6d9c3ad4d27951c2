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

    @Test func everyLinkOfTheManualLeadsToAPageAndItsHeading() throws {
        let names = try FileManager.default.contentsOfDirectory(atPath: docs).filter {
            $0.hasSuffix(".md")
        }
        var broken: [String] = []
        for name in names + ["../../README.md"] {
            let page = URL(filePath: docs + name)
            let text = try String(contentsOf: page, encoding: .utf8)
            for link in text.matches(of: /\]\(([^):#]*)#?([^):]*)\)/) {
                let file =
                    link.1.isEmpty ? page : page.deletingLastPathComponent().appending(path: link.1)
                let anchors = String(
                    decoding: (try? Data(contentsOf: file)) ?? Data(), as: UTF8.self
                )
                .split(separator: "\n").filter { $0.hasPrefix("#") }.map {
                    $0.lowercased().replacing(/^#+ |[^a-z0-9 -]/, with: "").replacing(
                        " ", with: "-")
                }
                if !FileManager.default.fileExists(atPath: file.path)
                    || !link.2.isEmpty && !anchors.contains(String(link.2))
                {
                    broken.append(name + String(link.0))
                }
            }
        }
        #expect(names.contains("reference.md"))
        #expect(broken == [])
    }

}
