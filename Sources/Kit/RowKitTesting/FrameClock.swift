import RowKitGtk

@MainActor
protocol FrameClient: AnyObject {
    /// Returns whether there was anything to do.
    func makeFrame() -> Bool
}

/// Does for headless tables what the main loop and the frame clock do for real ones.
@MainActor
enum FrameClock {
    private struct Entry {
        weak var client: (any FrameClient)?
    }

    /// Tables that keep changing one another are left unsettled after so many frames.
    private static let frameLimit = 100

    private static var entries: [Entry] = []
    private static var isSettling = false

    static func add(_ client: any FrameClient) {
        entries = entries.filter { $0.client != nil } + [Entry(client: client)]
    }

    static func settle() {
        // A delegate may ask the driver something in the middle of a frame.
        guard !isSettling else { return }
        isSettling = true
        defer { isSettling = false }
        for _ in 0..<frameLimit {
            let didRun = MainLoop.runPending()
            guard entries.count(where: { $0.client?.makeFrame() == true }) > 0 || didRun else {
                return
            }
        }
    }
}
