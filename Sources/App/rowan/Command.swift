import RowanModel

/// What the command line asks for.
enum Command {
    case help, version
    case info(InfoCommand)
    case export(ExportCommand)
    case edit(EditFileCommand)
    case pivot(PivotCommand)
    case sql(SQLCommand)
    case diff(DiffCommand)
    case merge(MergeCommand)
    case window(WindowCommand)

    init(_ arguments: Arguments) throws(UsageError) {
        if arguments.has(.help) {
            self = .help
        } else if arguments.has(.version) {
            self = .version
        } else {
            switch arguments.words.first?.description {
            case "info": self = .info(try InfoCommand(arguments))
            case "export": self = .export(try ExportCommand(arguments))
            case "edit": self = .edit(try EditFileCommand(arguments))
            case "pivot": self = .pivot(try PivotCommand(arguments))
            case "sql": self = .sql(try SQLCommand(arguments))
            case "diff": self = .diff(try DiffCommand(arguments))
            case "merge": self = .merge(try MergeCommand(arguments))
            default: self = .window(try WindowCommand(arguments))
            }
        }
    }

    @MainActor
    func run() throws {
        switch self {
        case .help: try Console.print(helpText)
        case .version: try Console.print("rowan \(Product.version)")
        case .info(let command): try command.run()
        case .export(let command): try command.run()
        case .edit(let command): try command.run()
        case .pivot(let command): try command.run()
        case .sql(let command): try command.run()
        case .diff(let command): try Self.runComparing(command.run)
        case .merge(let command): try Self.runComparing(command.run)
        case .window(let command): try command.run()
        }
    }

    /// A server is opened before anything is written, so the command can start again once it has a password.
    @MainActor
    static func run(_ arguments: Arguments) throws {
        do { try Command(arguments).run() } catch let failure as Failure {
            guard let address = failure.login, address.password == nil, arguments.mentions(address),
                let password = Console.askForPassword(to: address)
            else { throw failure }
            var completed = arguments
            completed.use(address.with(password: password))
            try run(completed)
        }
    }

    /// These exit as diff(1) does: with 1 for a difference, and 2 for trouble.
    private static func runComparing(_ agrees: () throws -> Bool) throws {
        let isAgreed: Bool
        do { isAgreed = try agrees() } catch {
            throw Failure(description: "\(error)", login: (error as? Failure)?.login, status: 2)
        }
        if !isAgreed { throw AlreadyReported() }
    }
}
