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
    package func has(_ link: String) -> Bool { page(at: link) != nil }

    package func open(_ link: String) {
        guard let page = page(at: link), page.name != current?.name || link != page.name else {
            return
        }
        current = page
        anchor = link.split(separator: "#", omittingEmptySubsequences: false).dropFirst().first.map(
            String.init)
        changed.send()
    }

    private func page(at link: String) -> ManualPage? {
        let parts = link.split(separator: "#", omittingEmptySubsequences: false)
        let file = parts[0].isEmpty ? current?.file : String(parts[0])
        return pages.first { page in
            page.file == file
                && (parts.count == 1 || page.blocks.contains { $0.anchor == String(parts[1]) })
        }
    }
}
