import Documents

extension TableSource {
    /// Says on standard error that the encoding is a guess, if it is one.
    func reportEncodingGuess() {
        guard let guess = encodingGuess else { return }
        Console.complain("\(location): warning: \(guess.message)")
    }

    /// Runs work whose warnings come with its result. If it fails, a wrong guess may be why, so that is said first.
    func reportingGuessOnFailure<Result>(_ work: () throws -> Result) rethrows -> Result {
        do { return try work() } catch {
            reportEncodingGuess()
            throw error
        }
    }
}
