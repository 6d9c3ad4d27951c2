import Foundation

/// An address such as `scheme://user@host:port/database?option=value`. Its passwords are kept apart from its text.
package final class ServerAddress: Sendable {
    private static let secretNames: Set<String> = ["password", "sslpassword"]

    /// In lower case.
    package let scheme: String
    package let user: String?
    /// With its port, as it was written.
    package let host: String
    package let path: [String]
    package let options: [String: String]
    /// All of it but the secrets, so that it can be shown and stored.
    package let text: String
    package let secrets: [String: String]

    /// Nil for the path of a file.
    package init?(_ whole: String) {
        guard let match = whole.wholeMatch(of: /(?s)(?:jdbc:)?([A-Za-z][A-Za-z0-9+]+):\/\/(.*)/),
            match.1 != "file"
        else { return nil }
        scheme = match.1.lowercased()
        var (rest, login, secrets) = (match.2, Substring?.none, [String: String]())
        if let sign = Self.endOfLogin(in: rest) {
            let parts = rest[..<sign].split(
                separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
            login = parts[0]
            secrets["password"] = parts.dropFirst().first.map(Self.decoded)
            rest = rest[sign...].dropFirst()
        }
        let place = rest.prefix { $0 != "?" }
        var (kept, options) = ([Substring](), [String: String]())
        for option in rest[place.endIndex...].dropFirst().split(separator: "&") {
            let name = option.prefix { $0 != "=" }
            let (key, value) = (
                Self.decoded(name).lowercased(), Self.decoded(option[name.endIndex...].dropFirst())
            )
            if Self.secretNames.contains(key) {
                secrets[key] = value
            } else {
                options[key] = value
                kept.append(option)
            }
        }
        self.options = options
        self.secrets = secrets
        user = login.map(Self.decoded)
        host = String(place.prefix { $0 != "/" })
        path = place.drop { $0 != "/" }.split(separator: "/").map(Self.decoded)
        text =
            "\(scheme)://\(login.map { $0 + "@" } ?? "")\(place)"
            + (kept.isEmpty ? "" : "?" + kept.joined(separator: "&"))
    }

    package var password: String? { secrets["password"] }

    package func with(password: String) -> ServerAddress { ServerAddress(self, password: password) }

    private init(_ other: ServerAddress, password: String) {
        scheme = other.scheme
        user = other.user
        host = other.host
        path = other.path
        options = other.options
        text = other.text
        secrets = other.secrets.merging(["password": password]) { $1 }
    }

    /// People paste passwords with `@`, `/` and `?` in them. Such a password must not be taken for a host, which would
    /// be contacted, or for a path, which would be shown.
    private static func endOfLogin(in text: Substring) -> String.Index? {
        let start = text.prefix { $0 != "/" && $0 != "?" }
        let hosts = start.split(separator: "@", omittingEmptySubsequences: false).last ?? ""
        let isHost = hosts.split(separator: ",").allSatisfy {
            $0.wholeMatch(of: /(\[[^\]]*\]|[^:]*)(:\d+)?/) != nil
        }
        let place = text.prefix { $0 != "?" }
        if start.contains("@"), start.prefix(while: { $0 != "@" }).contains(":") {
            return place.lastIndex(of: "@")
        }
        return isHost
            ? start.lastIndex(of: "@") : place.lastIndex(of: "@") ?? text.lastIndex(of: "@")
    }

    private static func decoded(_ text: Substring) -> String {
        text.removingPercentEncoding ?? String(text)
    }
}
