import Records
import RowanApp

/// `rowan [FILE...]`
struct WindowCommand {
    private let launch: Launch

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow([.row, .screenshot], for: "the window")
        launch = Launch(
            files: arguments.words, row: try arguments.number(.row, atLeast: 1).map { $0 - 1 },
            screenshot: arguments.path(.screenshot))
        if launch.screenshot != nil, launch.files.count > 1 {
            throw UsageError(message: "--screenshot takes one file")
        }
    }

    @MainActor
    func run() throws {
        guard let coordinator = AppCoordinator() else {
            throw Failure(
                description:
                    "There is no display to open a window on. 'rowan info' and 'rowan export' need none."
            )
        }
        guard coordinator.run(launch, report: Console.complain) else { throw AlreadyReported() }
    }
}
