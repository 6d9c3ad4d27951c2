import FoundationEssentials

/// Decides whether a link opens. A table with no policy allows every link.
@MainActor
public protocol LinkPolicy: AnyObject {
    /// A pure test. It may be asked at any time.
    func isAllowed(_ url: URL) -> Bool

    /// The user asked for a link that is not allowed.
    func didRefuse(_ url: URL)
}

extension LinkPolicy {
    public func didRefuse(_ url: URL) {}
}

/// Allows links by their scheme and, optionally, their host.
public final class AllowedLinks: LinkPolicy, Sendable {
    private let schemes: Set<String>
    private let hosts: [String]?

    /// - Parameters:
    ///   - schemes: Such as `https`, in any letter case.
    ///   - hosts: Each allows itself and its subdomains. If there is a list, a link with no host
    ///     is refused.
    public nonisolated init(schemes: [String], hosts: [String]? = nil) {
        self.schemes = Set(schemes.map { $0.lowercased() })
        self.hosts = hosts?.compactMap(Self.canonical)
    }

    public nonisolated func isAllowed(_ url: URL) -> Bool {
        guard let scheme = url.scheme, schemes.contains(scheme.lowercased()) else { return false }
        guard let hosts else { return true }
        guard let host = url.host(percentEncoded: false).flatMap(Self.canonical) else {
            return false
        }
        return hosts.contains { host == $0 || host.hasSuffix("." + $0) }
    }

    /// Nil for a name that a browser might split differently.
    private nonisolated static func canonical(_ host: String) -> String? {
        let name = (host.hasSuffix(".") ? host.dropLast() : host[...]).lowercased()
        return !name.isEmpty
            && name.allSatisfy { $0.isLetter || $0.isNumber || ".-_:".contains($0) } ? name : nil
    }
}

/// Opens the links that its policy allows.
@MainActor
package final class LinkOpener {
    package var policy: (any LinkPolicy)?
    package var launch: (URL) -> Void = { _ in }

    package init() {}

    package func open(_ url: URL) {
        if policy?.isAllowed(url) ?? true { launch(url) } else { policy?.didRefuse(url) }
    }
}
