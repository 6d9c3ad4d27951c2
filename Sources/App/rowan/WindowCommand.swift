import RowanApp
import RowanFiles
import RowanModel

/// `rowan [FILE...]`
struct WindowCommand {
    private var launch: Launch

    init(_ arguments: Arguments) throws(UsageError) {
        let start = StartingPoint(
            mode: try arguments.choice(.view) ?? (arguments.has(.group) ? .sections : nil),
            row: try arguments.number(.row, atLeast: 1).map { $0 - 1 },
            query: try arguments.planRequest())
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
        guard try Self.start(preparingFor: launch.files).run(launch, report: Console.complain)
        else { throw AlreadyReported() }
    }

    /// Runs the app until the windows that `open` opens have closed.
    @MainActor
    static func run(opening open: (AppCoordinator) -> Void) throws {
        let coordinator = try start(preparingFor: [])
        open(coordinator)
        coordinator.runUntilClosed()
    }

    @MainActor
    private static func start(preparingFor files: [FileLocation]) throws -> AppCoordinator {
        guard let coordinator = AppCoordinator(preparingFor: files) else {
            throw Failure(
                description:
                    "There is no display to open a window on. The commands that 'rowan --help' lists, such as 'rowan info' and 'rowan export', need none."
            )
        }
        return coordinator
    }
}
