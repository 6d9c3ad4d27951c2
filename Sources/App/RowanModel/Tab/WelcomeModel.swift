import RowanFiles
import Translation

/// What a tab without a file offers: the recent files and the samples.
@MainActor
package final class WelcomeModel {
    package enum Offer: Hashable, Sendable {
        case recent(FileLocation)
        case sample(Sample)
    }

    private nonisolated static let recentCount = 5

    package let changed: Event<Void> = Event()
    package private(set) var offers: [Offer] = [] { didSet { changed.send() } }

    private weak var tab: TabModel?
    private var job: Job?

    init(tab: TabModel) { self.tab = tab }

    /// The desktop may have a setting against listing recent files.
    package func load(listsRecentFiles: Bool) {
        job = Job(.interactive) {
            [store = listsRecentFiles ? tab?.workspace.viewStore : nil] _ in
            (store?.recentFiles(limit: Self.recentCount) ?? []).map(Offer.recent)
                + Sample.installed.map(Offer.sample)
        } onEnd: { [weak self] in
            self?.offers = (try? $0.get()) ?? []
        }
        job?.waitBriefly(milliseconds: TabModel.openingPatience)
    }

    package func take(_ offer: Offer) {
        job = Job(.interactive) { _ in
            switch offer {
            case .recent(let file): file
            case .sample(let sample): try sample.copyForUser()
            }
        } onEnd: { [weak tab] result in
            do {
                tab?.choose(try result.get())
            } catch {
                let text = tr(
                    "%s. A sample opens as a copy in “%s”, so make sure that this folder can be written.",
                    error,
                    Sample.userFolder)
                tab?.notices.post(.opening, text, as: .error)
            }
        }
    }

    package func forget(_ file: FileLocation) {
        tab?.workspace.viewStore?.forget(file)
        offers.removeAll { $0 == .recent(file) }
    }
}
