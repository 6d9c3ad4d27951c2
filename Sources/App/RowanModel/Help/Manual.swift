import FoundationEssentials
import Translation

/// The pages of the manual that are for users of the app, and the one that is being read.
@MainActor
package final class Manual {
    private nonisolated static let names = [
        "guide.md", "reference.md", "installing.md", "changelog.md",
    ]
    /// It is too long to show at once, so each of its chapters is a page.
    private nonisolated static let reference = "reference.md"

    package let changed: Event<Void> = Event()
    package private(set) var pages: [ManualPage] = []
    package private(set) var current: ManualPage?
    /// The heading that the last link led to.
    package private(set) var anchor: String?
    /// Why there are no pages.
    package private(set) var problem: String?

    private var job: Job?

    package init() {}

    package func load() {
        job = Job(.interactive) { _ in
            try Self.names.flatMap { name in
                let path = Resources.manual.appending(name).description
                let page = ManualPage(
                    name: name, markdown: try String(contentsOfFile: path, encoding: .utf8))
                return name == Self.reference ? page.chapters : [page]
            }
        } onEnd: { [weak self] result in
            guard let self else { return }
            pages = (try? result.get()) ?? []
            current = pages.first
            problem = pages.isEmpty ? tr("Its pages should be in “%s”.", Resources.manual) : nil
            changed.send()
        }
        job?.waitBriefly(milliseconds: TabModel.openingPatience)
    }

    package func file(ofPicture path: String) -> String {
        Resources.manual.appending(path).description
    }

    /// Whether a link leads to one of the pages.
    package func has(_ link: String) -> Bool { target(of: link) != nil }

    package func open(_ link: String) {
        guard let (page, heading) = target(of: link),
            page.name != current?.name || link != page.name
        else { return }
        current = page
        anchor = heading
        changed.send()
    }

    private func target(of link: String) -> (page: ManualPage, anchor: String?)? {
        let parts = link.split(separator: "#", omittingEmptySubsequences: false)
        let file = parts[0].isEmpty ? current?.file : String(parts[0])
        let anchor = parts.dropFirst().first.map(String.init)
        return pages.first { page in
            page.file == file && (anchor == nil || page.blocks.contains { $0.anchor == anchor })
        }.map { ($0, anchor) }
    }
}
