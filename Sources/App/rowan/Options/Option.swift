/// One option of the command line. Those of two groups are the same option if they have the same name.
struct Option: Hashable, Sendable {
    /// What the shell offers for its value.
    enum Completion: Sendable {
        case nothing, files
        case words([String])
    }

    let name: String
    /// What stands for its value in the help. It is empty for an option that takes none.
    let value: String
    let help: String
    var letter: Unicode.Scalar?
    var completion = Completion.nothing
    /// Reads its use, if it is a step of `rowan edit`.
    var step: (@Sendable (Arguments.Use) throws(UsageError) -> StepRequest)?

    /// The options that may follow it, if it is a step. `--only` may follow any.
    var details: [Option] = []

    init(
        _ name: String, _ value: String = "", _ help: String, letter: Unicode.Scalar? = nil,
        completion: Completion = .nothing, details: [Option] = [],
        step: (@Sendable (Arguments.Use) throws(UsageError) -> StepRequest)? = nil
    ) {
        self.name = name
        self.value = value
        self.help = help
        self.letter = letter
        self.completion = completion
        self.details = details
        self.step = step
    }

    static func == (left: Option, right: Option) -> Bool { left.name == right.name }
    func hash(into hasher: inout Hasher) { hasher.combine(name) }

    var spelling: String { "--" + name }

    /// Whether its value is a file, and so can be a server's address.
    var takesPlace: Bool { if case .files = completion { true } else { false } }

    /// The same option of reading, for the other file of a look-up, a join or an append.
    var forOtherFile: Option { Option("other-" + name, value, "", completion: completion) }
}

/// Options that the help describes together.
struct OptionGroup: Sendable {
    let title: String
    let summary: String
    let options: [Option]
}
