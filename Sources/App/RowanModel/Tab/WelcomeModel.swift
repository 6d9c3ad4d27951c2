import RowanFiles
import RowanPlans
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
                guard let tab else { return }
                let file = try result.get()
                guard case .sample(let sample) = offer, let lead = sample.lead,
                    tab.workspace.tab(showing: file) == nil
                else { return tab.choose(file) }
                guard lead != .comparison else {
                    return tab.offshoots.choose(
                        together: sample.names.map(Sample.userFolder.appending))
                }
                tab.opener.open(
                    file, onSuccess: { [weak tab] in tab.map { Self.follow(lead, in: $0) } })
            } catch {
                let text = tr(
                    "%s. A sample opens as a copy in “%s”, so make sure that this folder can be written.",
                    error,
                    Sample.userFolder)
                tab?.notices.post(.opening, text, as: .error)
            }
        }
    }

    private static func follow(_ lead: Sample.Lead, in tab: TabModel) {
        if case .pane(let pane) = lead { return tab.panes.show(pane) }
        guard case .chart(let period) = lead, let session = tab.session, session.state.chart == nil
        else { return }
        let table = session.table
        let ids = ["category", "amount", "date"].compactMap {
            try? table.columnIDs[table.columns.index(of: $0)]
        }
        guard ids.count == 3 else { return }
        session.change {
            $0.chart = Chart(
                kind: .bar, x: GroupColumn(ids[0]), y: ids[1],
                series: GroupColumn(ids[2], period: period))
        }
    }

    package func forget(_ file: FileLocation) {
        tab?.workspace.viewStore?.forget(file)
        offers.removeAll { $0 == .recent(file) }
    }
}
