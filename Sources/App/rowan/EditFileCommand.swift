import Documents
import FileSupport
import FormatSupport
import TableEditing

/// `rowan edit`
struct EditFileCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let edits: [RequestedEdit]
    private let output: FileLocation
    private let isForced: Bool

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(RequestedEdit.options).union([.output, .force]), for: "'edit'")
        file = try arguments.file(for: "edit")
        options = try arguments.readOptions()
        edits = try arguments.uses(of: RequestedEdit.options).map(RequestedEdit.init)
        output = arguments.path(.output) ?? file
        isForced = arguments.has(.force)
        guard !edits.isEmpty else {
            throw UsageError(message: "'edit' takes --set, --insert, --delete or --move")
        }
    }

    func run() throws {
        let (source, changes) = try Failure.about(file) {
            var options = options
            options.rollsBack = output.isSameFile(as: file)
            let source = try TableSource(opening: file, options: options)
            let table = source.table(with: Edits(), status: try source.waitUntilCounted())
            var script = EditScript(on: table)
            for edit in edits { try edit.perform(in: &script, on: table) }
            return (source, script.edits)
        }
        let isInPlace = output.isSameFile(as: file) && source.stamp != nil
        guard changes.differs(from: Edits()) || !isInPlace else { return }
        guard isInPlace || output != file || file.isStandardInput else {
            throw Failure(
                description: "\(file): This cannot be saved where it is. Name a file with -o")
        }
        var request = SaveRequest(
            to: output, isInPlace: isInPlace, expecting: isInPlace ? source.stamp : nil)
        // Nobody can be asked here, and a changed type loses no text: it gets a warning.
        request.consents = isForced ? Set(SideEffect.allCases) : [.changesValueType]
        do {
            for warning in try source.save(changes, request).warnings {
                Console.complain("\(output): warning: \(warning)")
            }
        } catch let error as DataError {
            if case .unknownOutcome = error { throw Failure(description: "\(output): \(error)") }
            let advice = if case .sideEffect = error { ". --force saves all the same" } else { "" }
            throw Failure(description: "\(output): Nothing was saved. \(error)\(advice)")
        }
    }
}
