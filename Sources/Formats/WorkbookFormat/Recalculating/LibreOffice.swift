import Foundation
import RowanFiles
import RowanSupport
import Translation

/// Has LibreOffice calculate copies of a workbook. It runs with a profile of its own, and sees only the copies.
struct LibreOffice {
    /// The parts that could run code or fetch anything. No result depends on them.
    private static let unneededParts = [
        "vbaproject", "drawings/", "charts/", "media/", "embeddings/", "activex/", "connections",
        "querytables/",
    ]

    /// Always calculate on loading, never update links, and run no macro.
    private static let settings: [(path: String, name: String, value: String)] = [
        ("Calc/Formula/Load", "OOXMLRecalcMode", "0"), ("Calc/Content/Update", "Link", "1"),
        ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
        ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
        ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ]

    /// `soffice` starts other programs. This kills them all when its input has a line or is closed, as it is if Rowan dies.
    private static let launcher =
        #"exec 3<&0; (read -r _ <&3; kill -KILL 0) >&- 2>&- & exec "$0" "$@" 3<&- </dev/null"#

    var timeLimit = Duration.seconds(120)
    private let program: FileLocation

    /// Nil if it is not installed.
    init?(searching path: String = ProcessInfo.processInfo.environment["PATH"] ?? "") {
        guard
            let found = path.split(separator: ":").filter({ $0.hasPrefix("/") }).map({
                FileLocation($0 + "/soffice")
            }).first(where: \.exists)
        else { return nil }
        program = found
    }

    /// Returns each workbook as LibreOffice has calculated it.
    func calculate(_ workbooks: [ArchiveEditor], progress: WorkProgress) throws -> [ExcelPackage] {
        let folder = try ScratchFolder()
        defer { folder.remove() }
        let names = workbooks.indices.map { "\($0).xlsx" }
        for (workbook, name) in zip(workbooks, names) {
            try workbook.write(to: folder.makeFile(name), compresses: false) {
                Self.unneededParts.contains(where: $0.contains)
            }
        }
        let items = Self.settings.map {
            #"<item oor:path="/org.openoffice.Office.\#($0)"><prop oor:name="\#($1)" oor:op="fuse"><value>\#($2)</value></prop></item>"#
        }
        try folder.makeFile("profile/user/registrymodifications.xcu").append(
            Array(
                #"<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">\#(items.joined())</oor:items>"#
                    .utf8))
        try run(on: names, in: folder.location, progress: progress)
        return try names.map { name in
            guard let file = try? OpenFile(reading: folder.location.appending("out/" + name)) else {
                throw DataError.refused(tr("LibreOffice could not open the workbook"))
            }
            return try ExcelPackage(file.contents())
        }
    }

    private func run(on names: [String], in folder: FileLocation, progress: WorkProgress) throws {
        let environment = ProcessInfo.processInfo.environment
        let child = try ChildProcess(
            FileLocation("/bin/sh"),
            arguments: [
                "-c", Self.launcher, program.description,
                "-env:UserInstallation=file://" + folder.percentEncoded + "/profile",
                "--headless", "--norestore", "--convert-to", "xlsx", "--outdir", "\(folder)/out",
            ] + names.map { "\(folder)/\($0)" },
            environment: ["HOME=\(folder)", "TMPDIR=\(folder)"]
                + ["PATH", "TZ", "LANG"].compactMap { name in
                    environment[name].map { "\(name)=\($0)" }
                },
            memoryLimit: Int(ProcessInfo.processInfo.physicalMemory / 2))
        defer {
            child.send("\n")
            // It must be gone before its folder is removed.
            while (try? child.receive(progress: WorkProgress(), until: .now + .seconds(1)))??
                .isEmpty == false
            {}
        }
        let deadline = ContinuousClock.now + timeLimit
        while true {
            guard let output = try child.receive(progress: progress, until: deadline) else {
                throw DataError.refused(
                    tr("LibreOffice took more than %s seconds", timeLimit.components.seconds))
            }
            if output.isEmpty { return }
        }
    }
}
