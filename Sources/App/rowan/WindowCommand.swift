import RowanApp
import RowanModel

/// `rowan [FILE...]`
struct WindowCommand {
    private var launch: Launch

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(Option.query).union([.view, .row, .screenshot, .readOnly]),
            for: "the window")
        let start = StartingPoint(
            mode: try arguments.choice(.view) ?? (arguments.has(.group) ? .sections : nil),
            row: try arguments.number(.row, atLeast: 1).map { $0 - 1 },
            query: try arguments.queryRequest())
        launch = Launch(
            files: arguments.words, options: try arguments.readOptions(), start: start,
            screenshot: arguments.path(.screenshot))
        launch.isReadOnly = arguments.has(.readOnly)
        if launch.screenshot != nil, launch.files.count > 1 {
            throw UsageError(message: "--screenshot takes one file")
        }
    }

    @MainActor
    func run() throws {
        guard let coordinator = AppCoordinator(preparingFor: launch.files) else {
            throw Failure(
                description:
                    "There is no display to open a window on. The commands that 'rowan --help' lists, such as 'rowan info' and 'rowan export', need none."
            )
        }
        guard coordinator.run(launch, report: Console.complain) else { throw AlreadyReported() }
    }
}
