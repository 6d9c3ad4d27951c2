import Dispatch
import RowKit

/// Decodes pictures off the main thread, and keeps those drawn lately within a limit of memory.
@MainActor
public final class ImageCache {
    typealias Entry = Result<DecodedImage, DecodedImage.Failure>

    private struct Key: Hashable {
        let source: ImageSource
        let side: Int
    }

    private struct Watcher {
        weak var widget: Widget?
    }

    /// More than are ever in view. Older requests are for rows that have scrolled away.
    private static let waitingLimit = 400
    private static let decoderCount = 2
    /// What an entry costs apart from its pixels, so that failures are bounded too.
    private static let overhead = 1024

    let byteLimit: Int
    private(set) var byteCount = 0
    private var finished: [Key: (image: Entry, lastUse: ContinuousClock.Instant)] = [:]
    private var waiting: [Key] = []
    /// With when each was last asked for.
    private var decoding: [Key: ContinuousClock.Instant] = [:]
    private var watchers: [Watcher] = []

    /// Beyond `byteLimit`, the pictures that were drawn longest ago are let go of.
    public init(byteLimit: Int = 48 << 20) {
        self.byteLimit = byteLimit
    }

    /// Whether a picture that has been drawn is still to come.
    public var isLoading: Bool { !decoding.isEmpty }

    /// Has `widget` redrawn whenever a picture comes.
    func addWatcher(_ widget: Widget) {
        watchers = watchers.filter { $0.widget != nil } + [Watcher(widget: widget)]
    }

    /// The picture at about `side` pixels or more. Nil until it is decoded, which asking starts.
    func entry(for source: ImageSource, side: Int) -> Entry? {
        // Few sizes, so that resizing a window does not decode again at each step.
        let key = Key(source: source, side: [64, 128, 256, 512, 1024].first { $0 >= side } ?? 2048)
        if let known = finished[key] {
            finished[key]?.lastUse = .now
            return known.image
        }
        if decoding[key] != nil {
            decoding[key] = .now
        } else {
            waiting = waiting.filter { $0 != key }.suffix(Self.waitingLimit) + [key]
            startDecoding()
        }
        return nil
    }

    private func startDecoding() {
        while decoding.count < Self.decoderCount, let key = waiting.popLast() {
            decoding[key] = .now
            DispatchQueue.global(qos: .utility).async { [weak self] in
                let image = Entry { () throws(DecodedImage.Failure) in
                    try DecodedImage(bytes: key.source.load() ?? [], fitting: key.side)
                }
                DispatchQueue.main.async { self?.store(image, for: key) }
            }
        }
    }

    private func store(_ image: Entry, for key: Key) {
        // Pictures drawn in the same frame as this one stay, even over the limit. Dropping one would
        // have it decoded again, and so on without end.
        let frameStart = (decoding.removeValue(forKey: key) ?? .now) - .milliseconds(50)
        byteCount += Self.cost(of: image)
        while byteCount > byteLimit,
            let oldest = finished.min(by: { $0.value.lastUse < $1.value.lastUse }),
            oldest.value.lastUse < frameStart
        {
            finished[oldest.key] = nil
            byteCount -= Self.cost(of: oldest.value.image)
        }
        finished[key] = (image, .now)
        startDecoding()
        for watcher in watchers { watcher.widget?.queueDraw() }
    }

    private static func cost(of image: Entry) -> Int {
        overhead + ((try? image.get())?.byteCount ?? 0)
    }
}
