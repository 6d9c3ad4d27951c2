import Foundation
import RowanApp
import RowanExecution
import RowanFiles
import RowanModel
import RowanPlans
import RowanTables

/// The jobs of the matrix in the real window, against the commands that do the same.
@MainActor
struct WindowJobs {
    /// The variable by which a probe is told its job.
    private static let variable = "JOB"
    private static let names = [
        "search", "regex", "filter", "sort", "top", "groups", "months", "median", "distinct",
        "compute",
    ]
    private static let exported = ["filter", "sort"]
    private static let rounds = 3

    let folder: String
    let rows: Int

    func figures() throws -> [Figure] {
        let file = try MatrixTable.all[0].file(rows: rows, as: .csv, in: folder)
        var ratios: [(name: String, value: Double)] = []
        var stalls: [(name: String, value: Double)] = []
        for job in MatrixJob.all where Self.names.contains(job.name) {
            // The window's export is synced to the disk, and so is the command's if it names the file.
            let answer = file + ".answer.csv"
            defer { unlink(answer) }
            let command = try MatrixContest(job, on: file, as: .csv, in: folder).rowan(
                adding: Self.exported.contains(job.name) ? ["-o", answer] : [])
            var stall = 0.0
            let (window, alone) = try Child.compare(
                rounds: Self.rounds,
                {
                    let found = try Self.probe(job.name, on: file)
                    stall = max(stall, found[1])
                    return found[0]
                }, command.run)
            ratios.append((job.name, window / alone))
            stalls.append((job.name, stall * 1000))
        }
        let previews = try ["amount * quantity", "round(amount / quantity, 2)"].map { expression in
            (
                name: expression,
                value: try (0..<Self.rounds).map { _ in
                    try Self.probe(expression, on: file)[0] * 1000
                }.median
            )
        }
        return [
            Figure(
                worstOf: ratios, named: "A job in the window, against its command", unit: "x",
                atMost: 1.3),
            Figure(
                worstOf: stalls, named: "Longest main-loop stall in those jobs", unit: " ms",
                atMost: 100),
            Figure(
                worstOf: previews, named: "From a key to a preview of the rows in view",
                unit: " ms", atMost: 100),
        ]
    }

    private static func probe(_ job: String, on file: String) throws -> [Double] {
        try Child.probe(.job, on: file, under: ["env", "\(variable)=\(job)"])
    }

    /// Returns the seconds that the probe's job takes in a file that has been counted, and the longest stall meanwhile. A job that
    /// has no such name is an expression to preview.
    static func measure(on screen: DocumentScreen, in window: WindowModel, path: String) throws
        -> [Double]
    {
        let name = ProcessInfo.processInfo.environment[variable] ?? ""
        let session = screen.session
        Frames.run { !session.openTable.status.isLoading }
        _ = Frames.time(in: screen.table) {}
        let watch = StallWatch {}
        let answer = path + ".answer.csv"
        defer { unlink(answer) }
        func export() {
            window.selected?.exporter.write(
                from: session, to: FileLocation(answer), onlySelected: false)
            Frames.run { window.selected?.exporter.isWriting == false }
        }
        guard let job = MatrixJob.all.first(where: { $0.name == name }), !job.isStep else {
            let proposal = session.cleaning.proposeComputing()
            guard case .code(_, _, let type, _, _) = proposal.lines[0].controls[0] else {
                return []
            }
            guard name == "compute" else {
                type(name)
                Frames.run { !proposal.examples.isEmpty }
                return [watch.watched, watch.longest]
            }
            type("amount * quantity")
            Frames.run { proposal.canApply }
            let width = session.table.columns.count
            proposal.apply()
            Frames.run { session.table.columns.count > width && session.isSettled }
            return [watch.watched, watch.longest]
        }
        let plan = try request(in: job.rowan).plan(among: session.table.columns)
        session.changeQuery { $0 = plan.query }
        if case .pivot(let pivot) = plan.aggregate {
            window.selected?.offshoots.addPivot(pivot)
            Frames.run { window.selected?.pivot?.outline != nil }
        } else {
            Frames.run { session.isSettled }
            if exported.contains(name) { export() }
        }
        return [watch.watched, watch.longest]
    }

    private static func request(in words: [String]) -> PlanRequest {
        func values(of option: String) -> [String] {
            zip(words, words.dropFirst()).filter { $0.0 == option }.map(\.1)
        }
        var request = PlanRequest()
        request.search = values(of: "--search").first
        request.conditions = values(of: "--where")
        request.sort = values(of: "--sort")
        request.keys = values(of: "--by")
        request.totals = values(of: "--total")
        return request
    }
}
