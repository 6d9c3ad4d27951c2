import FoundationEssentials
import Translation

/// The pages of the manual that are for users of the app, and the one that is being read.
@MainActor
package final class Manual {
    private nonisolated static let names = [
        "guide.md", "using.md", "queries.md", "totals.md", "checking.md", "cleaning.md",
        "many-files.md",
        "recipes.md",
        "sql.md", "comparing.md", "saving.md",
        "formats.md", "layout.md", "workbooks.md", "servers.md",
        "command-line.md", "installing.md", "changelog.md",

    ]

    package let changed: Event<Void> = Event()
    package private(set) var pages: [ManualPage] = []
    package private(set) var current: ManualPage?
    /// Why there are no pages.
    package private(set) var problem: String?

    private var job: Job?

    package init() {}

    package func load() {
        job = Job(.interactive) { _ in
            try Self.names.map {
                ManualPage(
                    name: $0,
                    markdown: try String(
                        contentsOfFile: Resources.manual.appending($0).description, encoding: .utf8)
                )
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
        guard let page = page(at: link), page.name != current?.name else { return }
        current = page
        changed.send()
    }

    private func page(at link: String) -> ManualPage? {
        pages.first { $0.name == link.prefix { $0 != "#" } }
    }
}
