/// Opens one document at a time, off the main thread. The result of an earlier request is dropped.
@MainActor
final class DocumentLoader {
    private(set) var isBusy = false

    private var requestCount = 0

    func load<Value: Sendable>(
        _ open: @escaping @Sendable () throws -> Value,
        then: @escaping (Result<Value, any Error>) -> Void
    ) {
        requestCount += 1
        isBusy = true
        let finish: @MainActor (Result<Value, any Error>) -> Void = {
            [weak self, requestCount] result in
            guard let self, self.requestCount == requestCount else { return }
            isBusy = false
            then(result)
        }
        BriefWait.run(milliseconds: 80, open, late: finish).map(finish)
    }
}
