import Documents
import RowanApp
import RowanFiles
import RowanFormatKit
import RowanModel
import RowanSupport

/// `rowan merge`
struct MergeCommand {
    private static let listedConflicts = 20

    private let files: [FileLocation]
    private let options: ReadOptions
    private let key: String?
    private let output: FileLocation
    private let showsWindow: Bool
    private let format: SaveRequest.FormatChoice
    private let consents: Set<SideEffect>

    init(_ arguments: Arguments) throws(UsageError) {
        files = Array(arguments.words.dropFirst())
        guard files.count == 3 else {
            throw UsageError(message: "'merge' takes three files: the base, ours and theirs")
        }
        options = try arguments.readOptions()
        key = arguments.text(.key)
        output = arguments.path(.output) ?? FileLocation("-")
        showsWindow = arguments.has(.window)
        format = try arguments.formatChoice()
        consents = arguments.consents
    }

    /// Returns whether the result was written with no conflict left.
    @MainActor
    func run() throws -> Bool {
        do {
            return try merge()
        } catch {
            try DisputeNote.leave(among: files, output: output)
            throw error
        }
    }

    @MainActor
    private func merge() throws -> Bool {
        var file = try FileMerge(
            FileVersions(merging: files, options: options, open: Failure.about), key: key,
            naming: Failure.about)
        file.format = format
        file.consents = consents
        let canMark =
            try !Failure.about(output) { try file.isConverted(for: output) }
            && file.canMarkConflicts
        let conflicts = file.merge.conflicts
        for warning in file.warnings { Console.complain("warning: \(warning.message)") }
        if showsWindow, !conflicts.isEmpty {
            let model = MergeModel(file, savingTo: output)
            try WindowCommand.run { $0.show(model) }
            for warning in model.warnings { Console.complain("warning: \(warning.message)") }
            if !model.isDone { try DisputeNote.leave(among: files, output: output) }
            return model.isDone
        }
        if conflicts.isEmpty || canMark {
            let warnings = try Failure.about(output) {
                try file.save(
                    taking: conflicts.isEmpty ? [] : nil, to: output, progress: WorkProgress())
            }
            for warning in warnings { Console.complain("warning: \(warning.message)") }
        } else {
            try DisputeNote.leave(among: files, output: output)
        }
        guard !conflicts.isEmpty else { return true }
        for conflict in conflicts.prefix(Self.listedConflicts) {
            Console.complain(
                "conflict: \(conflict.place): ours has “\(conflict.ours.excerpt)”, and theirs “\(conflict.theirs.excerpt)”"
            )
        }
        if key == nil, !file.merge.key.isEmpty {
            Console.complain(
                "Rows were matched by \(file.merge.key.joined(separator: ", ")). --key chooses other columns"
            )
        }
        Console.complain(
            "\(conflicts.count == 1 ? "1 conflict" : "\(conflicts.count.grouped) conflicts")\(canMark ? "" : ", so nothing was written"). --window settles them one by one"
        )
        return false
    }
}
