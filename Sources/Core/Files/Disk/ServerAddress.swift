import Foundation

/// An address such as `scheme://user@host:port/database?option=value`. Its secrets are kept apart from its text.
package final class ServerAddress: Sendable {
    /// The options of libpq and of Trino that are known to hold no secret. Tokens and keys go by too many names to list, so
    /// every other option is taken for one.
    private static let publicNames: Set<String> = [
        "application_name", "channel_binding", "client_encoding", "connect_timeout", "dbname",
        "fallback_application_name", "gssdelegation", "gssencmode", "gsslib", "host", "hostaddr",
        "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "krbsrvname",
        "load_balance_hosts", "max_protocol_version", "min_protocol_version", "oauth_client_id",
        "oauth_issuer", "oauth_scope", "options", "passfile", "port", "replication",
        "require_auth", "requirepeer", "requiressl", "service", "ssl", "ssl_max_protocol_version",
        "ssl_min_protocol_version", "sslcert", "sslcertmode", "sslcompression", "sslcrl",
        "sslcrldir", "sslkey", "sslkeylogfile", "sslmode", "sslnegotiation", "sslrootcert",
        "sslsni", "sslverification", "target_session_attrs", "tcp_user_timeout", "user",
    ]

    /// In lower case.
    package let scheme: String
    package let user: String?
    /// With its port, as it was written.
    package let host: String
    package let path: [String]
    package let options: [String: String]
    /// All of it but the secrets, so that it can be shown and stored.
    package let text: String
    /// By their names in lower case. A word that stands alone among the options has an empty name.
    package let secrets: [String: String]

    /// Nil for the path of a file.
    package init?(_ whole: String) {
        guard let match = whole.wholeMatch(of: /(?s)\s*(?:jdbc:)?([A-Za-z][A-Za-z0-9+]+):\/\/(.*)/),
            match.1 != "file"
        else { return nil }
        scheme = match.1.lowercased()
        var rest = match.2
        var login = Substring?.none
        var secrets = [String: String]()
        if let sign = Self.endOfLogin(in: rest) {
            let parts = rest[..<sign].split(
                separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
            login = parts[0]
            secrets["password"] = parts.dropFirst().first.map(Self.decoded)
            rest = rest[sign...].dropFirst()
        }
        let place = Self.beforeStrayOption(rest.prefix { $0 != "?" })
        var kept: [Substring] = []
        var options: [String: String] = [:]
        for option in rest[place.endIndex...].dropFirst().split(separator: "&") {
            var unread = option
            while !unread.isEmpty {
                let sign = unread.firstIndex(of: "=")
                let name = sign.map { Self.decoded(unread[..<$0]).lowercased() } ?? ""
                let value = sign.map { unread[$0...].dropFirst() } ?? unread
                guard Self.publicNames.contains(name) else {
                    secrets[name] = Self.decoded(value)
                    break
                }
                let shown = Self.beforeStrayOption(value)
                options[name] = Self.decoded(shown)
                kept.append(unread[..<shown.endIndex])
                unread = unread[shown.endIndex...].dropFirst()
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

    /// Other programs write options after `;` or `#`, and people forget the `?` before `&`. Such an option must not be
    /// shown as part of a path or a value.
    private static func beforeStrayOption(_ text: Substring) -> Substring {
        text[..<(text.firstMatch(of: /[;#?&]\s*[\w.-]+=/)?.range.lowerBound ?? text.endIndex)]
    }

    /// People paste passwords with `@`, `/` and `?` in them. Such a password must not be taken for a host, which would
    /// be contacted, or for a path, which would be shown.
    private static func endOfLogin(in text: Substring) -> String.Index? {
        let start = text.prefix { $0 != "/" && $0 != "?" }
        let user = start.prefix { $0 != ":" && $0 != "@" }
        guard beforeStrayOption(user) == user else { return nil }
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
