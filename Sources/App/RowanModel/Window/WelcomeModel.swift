import FileSupport
import Translation

/// What a window without a file offers: the recent files and the samples.
@MainActor
package final class WelcomeModel {
    package enum Offer: Hashable, Sendable {
        case recent(FileLocation)
        case sample(Sample)
    }

    private nonisolated static let recentCount = 5

    package let changed: Event<Void> = Event()
    package private(set) var offers: [Offer] = [] { didSet { changed.send() } }

    private weak var window: WindowModel?
    private var job: Job?

    init(window: WindowModel) { self.window = window }

    /// The desktop may have a setting against listing recent files.
    package func load(listsRecentFiles: Bool) {
        job = Job(.interactive) {
            [store = listsRecentFiles ? window?.workspace.viewStore : nil] _ in
            (store?.recentFiles(limit: Self.recentCount) ?? []).map(Offer.recent)
                + Sample.installed.map(Offer.sample)
        } onEnd: { [weak self] in
            self?.offers = (try? $0.get()) ?? []
        }
        job?.waitBriefly(milliseconds: WindowModel.openingPatience)
    }

    package func take(_ offer: Offer) {
        job = Job(.interactive) { _ in
            switch offer {
            case .recent(let file): file
            case .sample(let sample): try sample.copyForUser()
            }
        } onEnd: { [weak window] result in
            do {
                window?.choose(try result.get())
            } catch {
                let text = tr(
                    "%s. A sample opens as a copy in “%s”, so make sure that this folder can be written.",
                    error,
                    Sample.userFolder)
                window?.notices.post(.opening, text, as: .error)
            }
        }
    }

    package func forget(_ file: FileLocation) {
        window?.workspace.viewStore?.forget(file)
        offers.removeAll { $0 == .recent(file) }
    }
}
